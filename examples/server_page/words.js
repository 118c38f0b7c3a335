// The sentences of a game, made from the server's facts and codes.

import { el, joined, named } from "./dom.js";

const SUITS = { c: "♣ clubs", d: "♦ diamonds", h: "♥ hearts", s: "♠ spades" };
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const TASKS = {
  offer: "take the upcard, or pass",
  draw: "draw a card",
  discard: "choose a card to discard",
  last_chance: "take the last discard, or pass",
  layoff: "show your cards",
};
const DEEDS = {
  pass: "passed",
  draw_stock: "drew",
  draw_discard: "took",
  discard: "discarded",
  knock: "knocked",
  gin: "went gin",
  big_gin: "went big gin",
  layoff: "showed their cards",
};
const MOVES = {
  "draw stock": "draw from the stock",
  "draw discard": "take the discard",
  "big gin": "go big gin",
  layoff: "make the best defence",
};
const CANCELLED = { stock: "the stock ran out", turns: "it reached the limit of turns" };
const TITLES = { eaai: "EAAI" };

export const words = (name) =>
  TITLES[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
export const face = ([rank, suit]) => [rank.replace("T", "10"), `${SUITS[suit][0]}\ufe0e`];
export const short = (card) => face(card).join("");
export const cardName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit].slice(2)}`;
export const deed = (kind) => DEEDS[kind];
export const debt = (points, s = "") =>
  points ? `${points < 0 ? "pay" : "collect"}${s} ${Math.abs(points)}` : `break${s} even`;

/** Name a player. The form refuses two with one name, but another client may have allowed it. */
export function nameOf({ names }, player) {
  const name = names[player], isShared = names.indexOf(name) !== names.lastIndexOf(name);
  return named(isShared ? `${name} (${player + 1})` : name);
}

export const namesOf = (game, players) => joined(players.map((p) => nameOf(game, p)), " & ");

/** Of the players who may move, name those at the reader's table, or else all. */
function awaited(game, players) {
  const own = game.tables.find(({ table }) => table.players.includes(game.player));
  const near = players.filter((player) => own?.table.players.includes(player));
  return namesOf(game, near.length ? near : players);
}

export function whyRefused(game, { reason, detail, details = {} }) {
  const card = details.card && short(details.card);
  switch (reason) {
    case "out_of_turn":
      return ["It is not your turn. Wait for ", awaited(game, game.to_move), "."];
    case "wrong_phase":
      if (details.phase === "discard") return "You can't draw now. Choose a card in your hand.";
      return `You can't do that now. First ${TASKS[details.phase]}.`;
    case "just_taken":
      return `You have just taken the ${card}, so you can't throw it on this turn.`;
    case "over_limit":
      return `Without the ${card} your deadwood is ${details.count}: ` +
        `too much to knock, as the limit is ${details.limit}.`;
    case "must_draw_stock":
      return `You have both passed the ${card}, so draw from the stock.`;
    case "only_to_knock":
      return `You may take the ${card} only to knock, and it gives you no knock.`;
    case "does_not_fit":
      return "That card fits none of the melds as they stand.";
    case "no_layoff_on_gin":
      return "Nothing may be laid off against gin.";
    case "no_layoffs":
      return "These rules have no lay-offs.";
    case "stale_step":
      return "The table had just changed, so your click did nothing.";
    case "nothing_to_undo":
      return "The hand had just ended, so the move stands.";
    case "game_over":
      return "The game is over.";
    default:
      return words(detail);
  }
}

export function verdict(game, { table, view: { result }, notes }) {
  if (notes.cancelled_by) return `Cancelled: ${CANCELLED[notes.cancelled_by]}. Nobody scores.`;
  if (result.winner === null) return `${words(result.outcome)}: nobody scores.`;
  return [words(result.outcome), ": ", nameOf(game, table.players[result.winner]), " scores"];
}

export function bestDefence({ best_cards, best_deadwood }) {
  const cards = best_cards.map(short).join(" ") || "nothing";
  return `The best defence lays off ${cards}, and leaves ${best_deadwood} deadwood.`;
}

export function advice({ action, explanation }) {
  const move = MOVES[action] ?? action.replace("knock", "knock with");
  return `Hint: ${move}. ${explanation}`.replace(/\b[A2-9TJQK][cdhs]\b/g, short);
}

export function cost(game, { balance, dropped }) {
  const hands = dropped.filter(({ winner }) => winner !== null).map(({ winner, points }) =>
    ` The hand that ${nameOf(game, winner).textContent} just won, for ${points}, is dropped.`);
  return `If you resign, you ${debt(balance)}.${hands.join("")} Resign?`;
}

function news(game, { table, view, notes }) {
  const { history } = table.players.includes(game.player) ? game.hand : view;
  const events = history.filter(({ kind }) => kind in DEEDS).slice(-2), seat = events.at(-1)?.seat;
  const deeds = events.filter((event) => event.seat === seat).map(({ kind, card }) =>
    kind === "knock" ? DEEDS[notes.call] : DEEDS[kind] + (card ? ` ${short(card)}` : ""));
  if (view.result || !deeds.length) return null;
  const mover = table.players[seat];
  return [
    history.slice(-3).some(({ kind }) => kind === "reshuffle") && "The stock was reshuffled. ",
    mover === game.player ? "You" : nameOf(game, mover), ` ${deeds.join(" and ")}. `,
  ];
}

function task({ game: { hand }, throws }, defence) {
  const best = throws.find(({ call }) => call);
  if (defence?.options.length) return "lay off, or show your cards";
  if (hand.legal_actions.includes("big gin")) return "you have big gin";
  if (best?.call === "gin") return `you have gin. Choose the ${short(best.card)}`;
  if (!best) return TASKS[hand.phase];
  const mayDiscard = hand.legal_actions.some((action) => action.startsWith("discard"));
  return `you ${mayDiscard ? "can" : "must"} knock. Choose a card`;
}

function sittingOut({ game, dealers }) {
  const seated = game.tables.flatMap(({ table }) => table.players);
  return [...game.names.keys()].filter((player) => !seated.includes(player)).map((player) => {
    const who = player === game.player ? "You sit" : [nameOf(game, player), " sits"];
    return [who, " out this hand", dealers.includes(player) && ", as its dealer", ". "];
  });
}

/** Say what has just happened at the reader's table, and whose turn it is. */
export function progress(screen, nearest, defence) {
  const { game } = screen;
  const turn = game.to_move.includes(game.player)
    ? el("b", {}, `Your turn: ${task(screen, defence)}.`)
    : ["Waiting for ", awaited(game, game.to_move), "."];
  return [el("small", {}, sittingOut(screen)), news(game, nearest), turn];
}

/** Say how the reader's hand ended, or else the first table's. */
export function showdown(game, place) {
  const { winner, points } = place.view.result;
  const outcome = el("b", {}, verdict(game, place), winner !== null && ` ${points}.`);
  return ["The hand is over. ", outcome];
}

export function ending({ game, ended_early }) {
  const { winner } = game.settlement, { resigned } = game;
  const who = resigned === game.player ? "You" : nameOf(game, resigned);
  return [
    ended_early && [resigned === null ? "A player" : who, " resigned. "], // Old records name none.
    "The game is over. ",
    winner !== null && el("b", {}, "Winner: ", namesOf(game, game.sides[winner]), "."),
  ];
}
