// A game: what the page remembers, what a click does, and which parts are shown.

import { act, enqueue, gameId, isBusy, request, token } from "./api.js";
import { $, el, paragraphs, update } from "./dom.js";
import { padOf, settlementOf } from "./pad.js";
import { tableOf } from "./table.js";
import {
  advice, bestDefence, cost, ending, progress, short, showdown, whyRefused, words,
} from "./words.js";

let screen; // The server's last answer.
let chosen = null; // The card that the player has picked.
let defence = null; // While laying off: `laid`, with the server's answer to it.
let notice = null; // Why the last click did nothing, as a refusal, or else { hint }.
let clicks = 0;

// What outlasts a reload: how many showdowns this tab has seen, and unconfirmed lay-offs.
const memory = JSON.parse(sessionStorage.getItem(token)) ?? {};
const remember = (facts) =>
  sessionStorage.setItem(token, JSON.stringify(Object.assign(memory, facts)));

const ask = (path, ...more) => request(`games/${gameId}${path}`, ...more);
const isPaused = () => !screen.game.settlement && screen.game.round > memory.roundsSeen;
const isMyTurn = ({ game }) => game.to_move.includes(game.player);
const hasPlayed = ({ hand }) => hand?.history.some(({ seat }) => seat === hand.seat);
const defenceAfter = async (laid) => ({ laid, ...(await ask("/layoff-options", { laid })) });

async function show(answer) {
  if (JSON.stringify(answer) === JSON.stringify(screen)) return;
  const { game, step } = answer, hasMoved = step !== screen?.step || !game.hand;
  if (!screen) {
    const { description } = await request("rule-summary", { rules: game.rules });
    update($("#rules div"), paragraphs(description));
  }
  if (hasMoved) {
    const laid = memory.step === step ? memory.laid : [];
    defence = game.hand?.legal_actions.includes("layoff") ? await defenceAfter(laid) : null;
    chosen = null;
  }
  const mustStillWait = notice?.reason === "out_of_turn" && !isMyTurn(answer);
  if (hasMoved && !mustStillWait && notice?.reason !== "stale_step") notice = null;
  // Whoever has just arrived, or plays on at another device, waits at no old showdown.
  if (!("roundsSeen" in memory) || hasPlayed(game)) remember({ roundsSeen: game.round });
  const hasEnded = game.settlement || game.round > screen?.game.round;
  screen = answer;
  draw();
  if (hasEnded) scrollTo(0, 0);
  else if (hasMoved && !$("#links.first")) uncoverHand();
}

/** On a small screen the buttons float over the table. Scroll the cards to play clear of them. */
function uncoverHand() {
  const hand = $(".own.to-move")?.getBoundingClientRect(), bar = $("#controls");
  if (hand) scrollBy(0, hand.bottom + bar.offsetHeight + 8 - innerHeight);
}

async function poll() {
  await enqueue(async () => {
    const isBotsTurn = screen?.game.to_move.some((player) => player in screen.bots) && !isPaused();
    await show(await (isBotsTurn ? ask("/bot-moves", {}) : ask("")));
  });
  if (!screen?.game.settlement) setTimeout(poll, 800);
}

// What a click does

function tell(what) {
  notice = what;
  draw();
}

/** Do what the player asks. If it is refused, show how the game really stands, and then why. */
const attempt = (task) => act(async () => {
  tell(null);
  try {
    await task();
  } catch (error) {
    if (!error.refusal) throw error;
    await show(await ask(""));
    tell(error.refusal);
  }
});

const send = (path, body) => attempt(async () => show(await ask(path, body)));

const on = {
  play: (action) => send("/moves", { action, step: screen.step }),

  /** Ask why a move is not offered. If the server would allow it, `reason` stands in. */
  refuse(action, reason = "stale_step") {
    const click = ++clicks, { step } = screen;
    if (isBusy()) return;
    enqueue(async () => {
      const { refusal } = await ask("/move-check", { action });
      await show(await ask(""));
      if (click !== clicks) return;
      tell(step === screen.step ? (refusal ?? { reason }) : { reason: "stale_step" });
    });
  },

  refuseCard(card) {
    if (isBusy()) return;
    chosen = null;
    if (!defence) return on.refuse(`knock ${card}`);
    on.refuse(`layoff ${defence.laid.map((one) => one.card).join(" ")} ${card}`, "does_not_fit");
  },

  choose(card) {
    if (isBusy()) return;
    chosen = chosen === card ? null : card;
    clicks++;
    tell(null);
    if (chosen) $("button.meld, #actions .primary").focus({ preventScroll: true });
  },

  layOff: (laid) => attempt(async () => {
    [defence, chosen] = [await defenceAfter(laid), null];
    remember({ step: screen.step, laid });
    draw();
  }),
};

const isBest = () => defence.arrangement.deadwood === defence.best_deadwood;

function finishDefence() {
  const { laid, arrangement } = defence;
  const warning = `${bestDefence(defence)} Finish anyway, with ${arrangement.deadwood}?`;
  if (!isBusy() && (isBest() || confirm(warning))) send("/layoffs", { laid, step: screen.step });
}

async function advise() {
  const hint = await ask("/hint", undefined, 60); // The first may wait for Numba to compile.
  chosen = screen.throws.find(({ card }) => card === hint.action.split(" ")[1])?.card ?? null;
  tell({ hint });
  uncoverHand();
}

/** Resign at the cost that was agreed. While the player reads it, another hand may be scored. */
async function resign(agreed) {
  const question = cost(screen.game, await ask("/resignation"));
  if (question === agreed) await show(await ask("/resignation", {}));
  else if (confirm(question)) await resign(question);
}

function nextHand() {
  remember({ roundsSeen: screen.game.round });
  tell(null);
  uncoverHand();
  $("#status").focus(); // Nor may a second press of Enter make the first move.
}

// Which parts are shown

/** List the three buttons under the table. Each keeps its column, whichever others show. */
function buttons() {
  const button = (text, onclick, kind = "", isOff = false) =>
    el(`button${kind}`, { onclick: isOff ? null : onclick, ariaDisabled: isOff }, text);
  if (isPaused()) return [null, null, button("Next hand", nextHand, ".primary")];
  if (defence) {
    const { laid, options } = defence, hasChoice = laid.length + options.length > 0;
    return [
      hasChoice && button("Best defence", () => on.play("layoff"), isBest() ? "" : ".primary"),
      button(laid.length ? "Done" : "Lay off nothing", finishDefence, isBest() ? ".primary" : ""),
      hasChoice && button("Undo", () => on.layOff(laid.slice(0, -1)), "", !laid.length),
    ];
  }
  const offer = (action, text, kind = ".primary") =>
    screen.game.hand?.legal_actions.includes(action) && button(text, () => on.play(action), kind);
  const call = screen.throws.find(({ card }) => card === chosen)?.call;
  const card = chosen && short(chosen), discard = `discard ${chosen}`;
  const kinds = call && notice?.hint?.action !== discard ? ["", ".primary"] : [".primary", ""];
  return [
    offer("big gin", "Big gin"),
    offer("pass", "Pass") || offer(discard, `Discard ${card}`, kinds[0]),
    offer(`knock ${chosen}`, `${words(call ?? "knock")} ${card}`, kinds[1]) ||
      (chosen && button("Knock", () => on.refuse(`knock ${chosen}`), ".dim")),
  ];
}

function hint() {
  const thrown = (defence?.options ?? screen.throws).find(({ card }) => card === chosen);
  if (isPaused()) return null;
  if (notice?.hint) return advice(notice.hint);
  if (notice) return el("b", {}, whyRefused(screen.game, notice));
  if (!thrown) return defence?.options.length + defence?.laid.length > 0 && bestDefence(defence);
  const next = defence && " To lay it off, choose its meld.";
  return [`Without the ${short(chosen)} your deadwood is ${thrown.deadwood}.`, next];
}

/** Put each table together with its notes, the reader's own first. */
function places(tables, notes) {
  const isOwn = ({ table }) => table.players.includes(screen.game.player);
  return tables.map((one, n) => ({ ...one, notes: notes[n] })).sort((a, b) => isOwn(b) - isOwn(a));
}

/** Draw everything again. The keyboard keeps its place, or else goes to the first thing to do. */
function draw() {
  const { game, ended_early } = screen, { settlement } = game, focused = document.activeElement;
  const inPlay = places(game.tables, screen.table_notes);
  const finished = places(game.last_round, screen.last_round_notes);
  const isShowdown = isPaused() || (settlement && !ended_early);
  const drawn = (some) => some.map((place) => tableOf(place, { screen, defence, chosen }, on));
  const [first, ...others] = drawn(isShowdown ? finished : inPlay);

  if (settlement) update($("#status"), ending(screen));
  else if (isPaused()) update($("#status"), showdown(game, finished[0]));
  else update($("#status"), progress(screen, inPlay[0], defence));
  update($("#first-table"), first);
  update($("#other-tables"), others);
  update($("#hint"), hint());
  update($("#actions"), buttons().map((button) => button || el("span")));
  update($("#pad"), padOf(screen));
  update($("#last div"), !isShowdown && drawn(finished));
  update($("#settlement"), settlement && settlementOf(game));
  $("#tables").hidden = !first;
  $("#controls").hidden = settlement || (game.player === null && !isPaused());
  $("#last").hidden = isShowdown || !finished.length;
  $("#settlement").hidden = !settlement;
  $("#resign").hidden = settlement || game.player === null;
  $("#advise").hidden = !isMyTurn(screen) || isPaused();
  $("#take-back").hidden = !screen.may_take_back;
  if (game.round || settlement || hasPlayed(game)) $("#links").classList.remove("first");
  $("#game").hidden = false;

  if (![document.body, $("#status")].includes(document.activeElement)) return;
  // At a showdown it rests on no button, so that a second press of Enter does not skip it.
  const task = defence ? "#actions .primary" : "#tables button:not([aria-disabled=true])";
  const next = $(isShowdown ? "#status" : task);
  ((focused.id && $(`#tables #${focused.id}`)) || next)?.focus({ preventScroll: true });
}

export function join() {
  const links = JSON.parse(localStorage.getItem(token)) ?? [];
  for (const [name, key] of links) {
    const value = new URL(`#${gameId}/${key}`, location).href;
    const input = el("input", { value, readOnly: true, onfocus: () => input.select() });
    // `navigator.clipboard` needs HTTPS, which a server at home does not have.
    const onclick = () => (input.select(), document.execCommand("copy") && update(copy, "Copied"));
    const copy = el("button", { onclick }, "Copy");
    $("#links").append(el("div.link", {}, el("label.field", {}, name, input), copy));
  }
  Object.assign($("#links"), { hidden: !links.length, open: links.length > 1 });
  $("#links").classList.toggle("first", links.length > 1); // On top, until play starts.
  $("#advise").onclick = () => attempt(advise);
  // The step is read late, so that a bot's move that was on its way does not make it stale.
  $("#take-back").onclick = () =>
    attempt(async () => show(await ask("/take-backs", { step: screen.step })));
  $("#resign").onclick = () => attempt(resign);
  $("#leave").onclick = () =>
    !screen || Boolean(screen.game.settlement) ||
    confirm("Leave this game? It stays open, but only its link leads back to it.");
  poll();
}
