// The page knows no rule of Gin. It draws what the server sends, and offers the moves listed there.

const $ = (selector) => document.querySelector(selector);
const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const [gameId, token] = location.hash.slice(1).split("/"); // A fragment stays out of access logs.
const NO_ANSWER = "The server does not answer.";

/** Make an element. A string becomes a text node, so a player's name is never read as HTML. */
function el(tagAndClasses, properties, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(9).filter((child) => child || child === 0));
  return element;
}

async function request(path, body) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const options = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => null);
  if (!response || response.status >= 500) throw new Error(NO_ANSWER);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

// Requests go one at a time, so an old answer never replaces a newer one.
let queue = Promise.resolve();
function attempt(task, { isPoll } = {}) {
  const problem = $("#problem");
  const succeeded = () => (!isPoll || problem.textContent === NO_ANSWER) && fill(problem);
  const failed = ({ message }) => problem.textContent !== message && fill(problem, message);
  return (queue = queue.then(task).then(succeeded, failed));
}

// A new game

function optionField(name, { title, description, type, enum: choices, minimum, maximum }) {
  const number = { type: "number", min: minimum, max: maximum, required: !type.includes("null") };
  const input = choices
    ? el("select", { name }, choices.map((choice) => new Option(words(choice), choice)))
    : el("input", { name, ...(type === "boolean" ? { type: "checkbox" } : number) });
  if (input.type === "number" && !input.required) input.placeholder = "None";
  return el("label.field", {}, title, input, el("small", {}, description));
}

function optionValue(input) {
  if (input.type === "checkbox") return input.checked;
  return input.type === "number" ? (input.value ? input.valueAsNumber : null) : input.value;
}

function playerField(player) {
  const title = `Player ${player + 1}`;
  const levels = [1, 2, 3, 4, 5].map((level) => new Option(`Bot, level ${level}`, level));
  const kind = el("select", { ariaLabel: `${title} is` }, new Option("Person", ""), levels);
  kind.value = player ? 3 : "";
  const name = el("input", { ariaLabel: `${title}'s name`, placeholder: title, maxLength: 40 });
  return el("div.field", {}, name, kind);
}

async function setUp() {
  const { schema, presets } = await request("rules");
  const form = $("#setup"), rows = $("#players").children;
  fill($("#preset"), Object.keys(presets).map((name) => new Option(words(name), name)));
  fill($("#options"), Object.entries(schema.properties).map((entry) => optionField(...entry)));
  const inputs = [...$("#options").querySelectorAll("[name]")];
  const count = $("[name=players]");
  count.oninput = () => {
    if (!count.validity.valid) return;
    fill($("#players"), Array.from({ length: count.value }, (_, p) => rows[p] ?? playerField(p)));
  };
  $("#preset").onchange = () => {
    const rules = presets[$("#preset").value];
    for (const input of inputs) {
      input[input.type === "checkbox" ? "checked" : "value"] = rules[input.name];
    }
    count.oninput();
  };
  $("#preset").onchange();
  form.addEventListener("invalid", () => (form.querySelector("details").open = true), true);
  form.onsubmit = (event) => {
    event.preventDefault();
    const rules = Object.fromEntries(inputs.map((input) => [input.name, optionValue(input)]));
    const names = [], bots = {};
    for (const [player, { children: [name, kind] }] of [...rows].entries()) {
      names.push(name.value.trim() || (kind.value ? `Bot ${player + 1}` : name.placeholder));
      if (kind.value) bots[player] = Number(kind.value);
    }
    attempt(async () => {
      const made = await request("games", { names, rules, bots });
      const people = names.map((name, p) => [name, made.tokens[p]]).filter(([, key]) => key);
      const links = [...people, ["Spectators", made.spectator]];
      const own = links[0][1];
      localStorage.setItem(own, JSON.stringify(people.length ? links.slice(1) : links));
      location.hash = `${made.id}/${own}`;
    });
  };
  form.hidden = false;
}

// Playing

let screen; // The server's last answer.
let roundsRead; // A player sees how a round ended before the next one is shown.
let chosen = null; // The card that the player has picked.
let defence = null; // While laying off: { laid, options, arrangement }.

const ask = (path, body) => request(`games/${gameId}${path}`, body);
const isPaused = () => screen.game.player !== null && screen.game.round > roundsRead;

async function show(answer) {
  if (JSON.stringify(answer) === JSON.stringify(screen)) return;
  if (answer.step !== screen?.step) {
    const isDefending = answer.game.hand?.legal_actions.includes("layoff");
    defence = isDefending ? await defenceAfter([]) : null;
    chosen = null;
  }
  screen = answer;
  roundsRead ??= screen.game.round;
  draw();
}

async function defenceAfter(laid) {
  return { laid, ...(await ask("/layoff-options", { laid })) };
}

function layOff(laid) {
  attempt(async () => {
    [defence, chosen] = [await defenceAfter(laid), null];
    draw();
  });
}

function play(action) {
  const { step } = screen; // The second click of a double click finds a later step, and is dropped.
  attempt(async () => step === screen.step && show(await ask("/moves", { action, step })));
}

async function poll() {
  const isBotsTurn = screen?.game.to_move.some((player) => player in screen.bots) && !isPaused();
  const refresh = async () => show(await (isBotsTurn ? ask("/bot-moves", {}) : ask("")));
  await attempt(refresh, { isPoll: true });
  if (!screen?.game.settlement) setTimeout(poll, 800);
}

// Drawing

const RANKS = "A23456789TJQK";
const SUITS = { c: "♣ clubs", d: "♦ diamonds", h: "♥ hearts", s: "♠ spades" };
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const TASKS = {
  offer: "take the upcard, or pass",
  draw: "draw a card",
  discard: "choose a card to discard",
  last_chance: "take the last discard, or pass",
  layoff: "answer the knock",
};
const EVENTS = {
  pass: "passed",
  draw_stock: "drew",
  draw_discard: "took",
  discard: "discarded",
  knock: "knocked",
  big_gin: "declared big gin",
  layoff: "answered the knock",
};

const face = ([rank, suit]) => [rank.replace("T", "10"), `${SUITS[suit][0]}\ufe0e`];
const cardName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit].slice(2)}`;
const byRank = (a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]);
const named = (name) => el("bdi", {}, name); // A right-to-left name must not reorder its line.
const button = (text, onclick, kind = "") => el(`button${kind}`, { onclick }, text);
const row = (tag, cells) => el("tr", {}, cells.map((cell) => el(tag, {}, cell)));
const sumTable = (lines, heading) =>
  el("table.sum", {}, row("th", heading), lines.map((x) => row("td", [words(x.label), x.points])));

/** Draw a card, face down if it is null. With `onclick` it is a button. */
function card(text, { mark = "", ...properties } = {}) {
  const [tag, role] = properties.onclick ? ["button", null] : ["span", text && "img"];
  const corners = text && face(text).map((part) => el("span", {}, part));
  const all = { role, ariaLabel: text && cardName(text), ...properties };
  return el(`${tag}.card.${text?.[1] ?? "back"}${mark}`, all, corners);
}

function ownCard(text, own) {
  const mayChoose = defence
    ? defence.options.some((option) => option.card === text)
    : own.legal_actions.some((action) => action.endsWith(` ${text}`));
  const mark = own.history.at(-1)?.card === text ? ".new" : "";
  const onclick = () => {
    chosen = chosen === text ? null : text;
    draw(chosen ? "button.meld, .actions button" : `#card-${text}`);
  };
  const id = `card-${text}`;
  return card(text, mayChoose ? { mark, id, onclick, ariaPressed: chosen === text } : { mark });
}

/** Draw a meld with the cards laid off on it. It is a button if the chosen card fits it. */
function shownMeld(meld, laid, options) {
  const isHere = (layoff) => layoff.meld.includes(meld[0]);
  const added = laid.filter(isHere).map((layoff) => card(layoff.card, { mark: ".new" }));
  const cards = [meld.map((text) => card(text)), added];
  const option = options.find((layoff) => layoff.card === chosen && isHere(layoff));
  if (!option) return el("span.meld", {}, cards);
  const ariaLabel = `Lay off on ${option.meld.map(cardName).join(", ")}`;
  return el("button.meld", { ariaLabel, onclick: () => layOff([...laid, option]) }, cards);
}

function seatAt(table, view, seat, own) {
  const isOwn = own?.seat === seat && !view.shown[seat];
  const arranged = isOwn ? (defence ?? screen).arrangement : view.shown[seat];
  const one = (text) => (isOwn ? ownCard(text, own) : card(text));
  const { laid, options } = (own && defence) ?? { laid: view.result?.layoffs ?? [], options: [] };
  const hidden = Array(view.hand_sizes[seat] - view.known[seat].length).fill(null);
  const cards = arranged
    ? [
        arranged.melds.map((meld) =>
          isOwn ? el("span.meld", {}, meld.map(one)) : shownMeld(meld, laid, options),
        ),
        el("span.unmatched", {}, arranged.unmatched.toSorted(byRank).map(one)),
      ]
    : el("span.fan", {}, [...hidden, ...view.known[seat]].map(one));
  const player = table.players[seat];
  const notes = [
    player === screen.game.player && "you",
    player in screen.bots && `level ${screen.bots[player]}`,
    view.dealer === seat && "dealer",
    view.knocker === seat && "knocker",
    arranged && `deadwood ${arranged.deadwood}`,
  ];
  const small = el("small", {}, notes.filter(Boolean).join(" · "));
  const heading = el("h3", {}, named(screen.game.names[player]), " ", small);
  return el(view.turn === seat ? "div.to-move" : "div", {}, heading, el("div.hand", {}, cards));
}

function piles(view, own) {
  const pile = (name, top, caption, mark = "") => {
    const action = `draw ${name}`;
    const ariaLabel = top ? `Take the ${cardName(top)}` : "Draw from the stock";
    const move = own?.legal_actions.includes(action) && { ariaLabel, onclick: () => play(action) };
    return el("figure", {}, card(top, { mark, ...move }), el("figcaption", {}, caption));
  };
  const top = view.discards.at(-1) ?? null;
  return el("div.piles", {},
    pile("stock", null, `Stock: ${view.stock_size}`),
    pile("discard", top, "Discards", top ? "" : ".empty"),
    el("figure", {}, el("b", {}, view.knock_limit), el("figcaption", {}, "Knock limit")));
}

function actions(own) {
  if (defence) {
    const { laid, options } = defence, cards = laid.map((layoff) => layoff.card).join(" ");
    const finish = () => play(`layoff ${cards || "none"}`);
    return [
      button(laid.length ? "Done" : "Lay off nothing", finish, options.length ? "" : ".primary"),
      laid.length > 0 && button("Undo", () => layOff(laid.slice(0, -1))),
      laid.length + options.length > 0 && button("Lay off for me", () => play("layoff")),
    ];
  }
  return own.legal_actions.map((action) => {
    const [, verb, text] = action.match(/^(.*?)(?: ([A2-9TJQK][cdhs]))?$/);
    if (verb.startsWith("draw") || (text && text !== chosen)) return null; // Click a card for it.
    const label = words(verb) + (text ? ` ${face(text).join("")}` : "");
    return button(label, () => play(action), ".primary");
  });
}

function tableOf({ table, view }, own) {
  const { names, player } = screen.game, { result } = view;
  const near = Math.max(table.players.indexOf(player), 0);
  own = table.players.includes(player) && !result ? own : null;
  const winner = names[table.players[result?.winner]] ?? "nobody";
  const verdict = result && [words(result.outcome), ": ", named(winner), " scores"];
  const middle = result ? sumTable(result.lines, [verdict, result.points]) : piles(view, own);
  return el(own || result ? "section.felt" : "section.felt.watched", {},
    seatAt(table, view, 1 - near, own), middle, seatAt(table, view, near, own),
    own && el("div.actions", {}, actions(own)));
}

function status({ names, player, to_move, tables, hand, settlement }) {
  if (settlement) return "The game is over.";
  if (isPaused()) return "The hand is over.";
  const { table, view } = tables[0];
  const events = (hand ?? view).history.slice(-2), seat = events.at(-1)?.seat;
  const deeds = events.filter((event) => event.seat === seat).map(({ kind, card }) =>
    card && kind !== "knock" ? `${EVENTS[kind]} ${face(card).join("")}` : EVENTS[kind]);
  const mover = table.players[seat] === player ? "You" : names[table.players[seat]];
  const news = deeds.length > 0 && [named(mover), ` ${deeds.join(" and ")}. `];
  if (!to_move.includes(player)) {
    return [news, "Waiting for ", named(to_move.map((p) => names[p]).join(", ")), "."];
  }
  const task = defence?.options.length ? "choose a card, then its meld" : TASKS[hand.phase];
  return [news, el("b", {}, `Your turn: ${task}.`)];
}

function padOf({ names, sides, scores, pad }) {
  const sheets = pad.at(-1)?.scores ?? [scores];
  const sideNames = sides.map((side) => side.map((player) => names[player]).join(" & "));
  const games = sheets.map((_, n) => el("th", { colSpan: sides.length }, `Game ${n + 1}`));
  const rows = pad.map((hand, n) => {
    const before = pad[n - 1]?.scores.flat() ?? [];
    const changed = hand.scores.flat().map((score, i) => score !== (before[i] ?? 0) && score);
    const outcome = words(hand.outcome) + (hand.winner === null ? "" : `, ${hand.points}`);
    const summary = [`${hand.round + 1}. `, named(names[hand.winner]), el("small", {}, outcome)];
    return row("td", [summary, ...changed]);
  });
  return el("table", {},
    sheets.length > 1 && el("tr", {}, el("td"), games),
    row("th", ["Hand", ...sheets.flatMap(() => sideNames)]),
    rows,
    row("th", ["Score", ...sheets.flat()]));
}

function settlementOf({ names, winner, lines, totals, payments }) {
  const name = (side) => named(names[side]);
  return [
    el("h2", {}, winner === null ? "No winner" : ["Winner: ", name(winner)]),
    lines.map((sum, side) => sumTable(sum, [name(side), totals[side]])),
    payments.map((x) => el("p", {}, name(x.payer), ` pays ${x.points} to `, name(x.payee), ".")),
  ];
}

/** Draw everything again. The keyboard keeps its place, or else goes to the first thing to do. */
function draw(focus = "#tables button") {
  const { game } = screen, { settlement } = game, focused = document.activeElement;
  const isOwn = ({ table }) => table.players.includes(game.player);
  const ownFirst = (tables) => tables.toSorted((a, b) => isOwn(b) - isOwn(a));
  const lastRound = () => ownFirst(game.last_round).map((table) => tableOf(table));
  const tables = ownFirst(game.tables), isBetweenHands = settlement || isPaused();
  const next = button("Next hand", () => ((roundsRead = game.round), draw()), ".primary");

  fill($("#status"), status({ ...game, tables }));
  fill($("#tables"), isBetweenHands
    ? lastRound().toSpliced(1, 0, !settlement && el("div.actions", {}, next))
    : tables.map((table) => tableOf(table, game.hand)));
  fill($("#pad"), padOf(game));
  fill($("#last div"), lastRound());
  fill($("#settlement"), settlement && settlementOf(settlement));
  $("#last").hidden = isBetweenHands || !game.last_round.length;
  $("#settlement").hidden = !settlement;
  $("#resign").hidden = settlement || game.player === null;
  $("#game").hidden = false;

  if (document.activeElement !== document.body) return;
  const buttons = [...$("#tables").querySelectorAll("button")];
  const same = buttons.find((one) => one.isEqualNode(focused));
  (same ?? $(focus))?.focus({ preventScroll: true });
}

function showLinks(links) {
  for (const [name, key] of links) {
    const value = new URL(`#${gameId}/${key}`, location).href;
    const input = el("input", { value, readOnly: true, onfocus: () => input.select() });
    $("#links").append(el("label.field", {}, name, input));
  }
  Object.assign($("#links"), { hidden: !links.length, open: links.length > 1 });
}

onhashchange = () => location.reload();
onkeydown = (event) => !(event.repeat && event.key === "Enter"); // A held key plays one move only.
$("#resign").onclick = () =>
  confirm("Resign this game?") && attempt(async () => show(await ask("/resignation", {})));
if (gameId) {
  showLinks(JSON.parse(localStorage.getItem(token)) ?? []);
  poll();
} else {
  attempt(setUp);
}
