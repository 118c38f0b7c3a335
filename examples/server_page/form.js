// The form for a new game. Its options come from the server's schema.

import { act, enqueue, request } from "./api.js";
import { $, el, joined, named, paragraphs, update } from "./dom.js";
import { words } from "./words.js";

const form = $("#setup");
const rows = []; // A field for each player so far. Spare ones are kept, with their names.
let inputs; // One for each option.
let preset; // The options of the chosen one.
let summary = null; // What the server says of the chosen rules, unless it refuses them.
let isDealt = false;

function optionField(name, { title, description, type, enum: choices, minimum, maximum }) {
  const number = { type: "number", min: minimum, max: maximum, required: !type.includes("null") };
  const input = choices
    ? el("select", { name }, choices.map((choice) => new Option(words(choice), choice)))
    : el("input", { name, ...(type === "boolean" ? { type: "checkbox" } : number) });
  if (input.type === "number" && !input.required) input.placeholder = "None";
  const help = el("small", {}, description.replaceAll("_", " "));
  return el("label.field", {}, el("span", {}, title), input, el("strong.fault"), help);
}

function optionValue(input) {
  if (input.type === "checkbox") return input.checked;
  return input.type === "number" ? (input.value ? input.valueAsNumber : null) : input.value;
}

/** Name an option and a value as the form shows them. */
function setting(name, value = optionValue(form.elements[name])) {
  const shown = { true: "on", false: "off", null: "none" }[value] ?? String(value);
  return `“${form.elements[name].previousSibling.textContent}: ${words(shown)}”`;
}

function playerField(player, { typed = "", level = player ? 3 : 0 } = {}) {
  const title = `Player ${player + 1}`;
  const levels = [1, 2, 3, 4, 5].map((level) => new Option(`Bot, level ${level}`, level));
  const kind = el("select", { ariaLabel: `${title} is` }, new Option("Person", ""), levels);
  const input = el("input", { ariaLabel: `${title}'s name`, placeholder: title, maxLength: 40 });
  [input.value, kind.value] = [typed, level || ""];
  return el("div.field", {}, input, kind, el("strong.fault"));
}

const chosenRules = () => Object.fromEntries(inputs.map((one) => [one.name, optionValue(one)]));
const edits = () => inputs.filter((input) => optionValue(input) !== preset[input.name]);
const ruleEdits = () => edits().filter(({ name }) => name !== "players");

function setOptions(some, rules) {
  for (const one of some) one[one.type === "checkbox" ? "checked" : "value"] = rules[one.name];
}

function players() {
  return [...$("#players").children].map(({ children: [input, kind] }, player) => {
    const typed = input.value.trim().replace(/\s+/g, " "), level = Number(kind.value);
    const name = typed || (level ? `Bot ${player + 1}` : input.placeholder);
    return { input, typed, level, name };
  });
}

/** Show a message at a field, or with "" take it away. */
function blame(input, message) {
  input.ariaInvalid = Boolean(message);
  update(input.parentElement.querySelector(".fault"), message);
}

function checkPlayers() {
  const all = players(), key = ({ name }) => name.normalize("NFKC").toLowerCase();
  for (const one of all) {
    const isTaken = all.some((other) => other !== one && key(other) === key(one));
    blame(one.input, isTaken ? "Two players have this name. Give each their own." : "");
  }
  const isReady = summary?.sides.flat().length === all.length;
  const sides = isReady ? summary.sides.map((side) => side.map((p) => named(all[p].name))) : [];
  update($("#sides"), isReady && [
    joined(sides.map((side) => joined(side, " & ")), " against "), ".",
    summary.sitting_out > 0 && ` Sitting out each hand: ${summary.sitting_out}.`,
  ]);
  sessionStorage.form = JSON.stringify({ preset: $("#preset").value, rules: chosenRules(), all });
}

async function checkRules() {
  const count = form.elements.players;
  if (count.validity.valid) {
    while (rows.length < count.value) rows.push(playerField(rows.length));
    const wanted = rows.slice(0, count.value);
    if (wanted.length !== players().length) $("#players").replaceChildren(...wanted);
  }
  const changed = ruleEdits().map(({ name }) => setting(name));
  update($("#edits span"), `With your changes: ${changed.join(", ")}.`);
  $("#edits").hidden = !changed.length;
  const faults = new Map(inputs.map((input) => [input, input.validationMessage]));
  summary = null;
  try {
    const isComplete = inputs.every((input) => input.validity.valid);
    if (isComplete) summary = await request("rule-summary", { rules: chosenRules() });
  } catch (error) {
    const { option, other_option, why } = error.refusal?.details ?? {};
    if (!other_option) throw error;
    const reason = why.replace(/(\w+)="(\w+)"/g, (_, name, value) => setting(name, value));
    const clash = `${setting(option)} does not go with ${setting(other_option)}: ${reason}.`;
    for (const name of [option, other_option]) faults.set(form.elements[name], clash);
  }
  faults.forEach((message, input) => blame(input, message));
  update($("#preview div"), summary && paragraphs(summary.description));
  $("#preview").hidden = !summary;
  checkPlayers();
}

async function deal() {
  await checkRules();
  const wrong = form.querySelector("[aria-invalid=true]");
  if (wrong) {
    $("#changes").open ||= $("#changes").contains(wrong);
    wrong.focus();
    return wrong.scrollIntoView({ block: "center" });
  }
  const all = players(), names = all.map(({ name }) => name);
  const bots = Object.fromEntries(all.map(({ level }, p) => [p, level]).filter(([, n]) => n));
  const made = await request("games", { names, rules: chosenRules(), bots });
  const people = names.map((name, p) => [name, made.tokens[p]]).filter(([, key]) => key);
  const links = [...people, ["Spectators", made.spectator]];
  const own = links[0][1];
  localStorage.setItem(own, JSON.stringify(people.length ? links.slice(1) : links));
  isDealt = true;
  location.hash = `${made.id}/${own}`;
}

export async function setUp() {
  const { schema, presets } = await request("rules");
  const { players: count, ...options } = schema.properties;
  update($("#preset"), Object.keys(presets).map((name) => new Option(words(name), name)));
  update($("#count"), optionField("players", { ...count, description: "" }));
  update($("#options"), Object.entries(options).map((entry) => optionField(...entry)));
  inputs = [...form.querySelectorAll("[name]")];

  const saved = JSON.parse(sessionStorage.form ?? "{}"); // For the browser's Back and Reload.
  preset = presets[($("#preset").value = saved.preset ?? "standard")];
  setOptions(inputs, { ...preset, ...saved.rules });
  rows.push(...(saved.all ?? []).map((one, player) => playerField(player, one)));

  $("#preset").onchange = () => {
    const typed = edits(), own = form.elements.players;
    preset = presets[$("#preset").value];
    setOptions(inputs.filter((input) => !typed.includes(input)), preset);
    if (preset.players !== count.default) setOptions([own], preset); // As in "Three player".
    enqueue(checkRules);
  };
  $("#edits button").onclick = () => (setOptions(ruleEdits(), preset), enqueue(checkRules));
  $("#count").oninput = $("#options").oninput = () => enqueue(checkRules);
  $("#players").oninput = checkPlayers;
  $("#deal").onclick = () => !isDealt && act(deal); // It submits no form, so Enter deals nothing.
  await checkRules();
  form.hidden = false;
}
