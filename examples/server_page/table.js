// Drawing one table. `state` is what game.js holds, and `on` has what a click does.

import { el, row } from "./dom.js";
import { cardName, deed, face, nameOf, short, verdict, words } from "./words.js";

const RANKS = "A23456789TJQK";
const byRank = (a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]);
const figure = (thing, caption) => el("figure", {}, thing, el("figcaption", {}, caption));

export function sumTable(heading, lines) {
  const rows = lines.map(({ label, points }) => row("td", [words(label), points]));
  return el("table.sum", {}, row("th", heading), rows);
}

/** Draw a card, face down if it is null. With `onclick` it is a button. */
function card(text, { mark = "", tag, ...properties } = {}) {
  const [name, role] = properties.onclick ? ["button", null] : ["span", text && "img"];
  const ariaLabel = text && cardName(text) + (tag ? `, ${tag}` : "");
  return el(`${name}.card.${text?.[1] ?? "back"}${mark}`, { role, ariaLabel, ...properties },
    text && face(text).map((part) => el("span", {}, part)), tag && el("mark", {}, tag));
}

/** Every card of the player's is a button: one that can't be played says why. */
function ownCard(text, { screen, defence, chosen }, on) {
  const choice = (defence?.options ?? screen.throws).find((one) => one.card === text);
  const bestCall = screen.throws.find(({ call }) => call)?.call;
  return card(text, {
    id: `card-${text}`,
    mark: screen.game.hand.history.at(-1)?.card === text ? ".new" : "",
    tag: defence ? choice && `→${choice.deadwood}` : choice?.call === bestCall && bestCall,
    ariaDisabled: !choice,
    ariaPressed: chosen === text,
    onclick: () => (choice ? on.choose(text) : on.refuseCard(text)),
  });
}

/** Draw a meld that is shown. It is a button if the chosen card fits it. */
function shownMeld(meld, laid, option, on) {
  const cards = meld.map((text) =>
    card(text, laid.some((one) => one.card === text) ? { mark: ".new", tag: "laid off" } : {}));
  if (!option) return el("span.meld", {}, cards);
  const ariaLabel = `Lay off on ${meld.map(cardName).join(", ")}`;
  return el("button.meld", { ariaLabel, onclick: () => on.layOff([...laid, option]) }, cards);
}

function arranged(melds, unmatched, one) {
  return [melds, el("span.unmatched", {}, unmatched.toSorted(byRank).map(one))];
}

/** Return the player's own cards, and their deadwood after the throw that they have in mind. */
function ownHand({ notes }, state, on) {
  const { screen, defence, chosen } = state, one = (text) => ownCard(text, state, on);
  const { melds, unmatched, deadwood } = defence?.arrangement ?? notes.own;
  const cards = arranged(melds.map((meld) => el("span.meld", {}, meld.map(one))), unmatched, one);
  const thrown = screen.throws.find(({ card }) => card === chosen);
  if (thrown) return [cards, `deadwood ${thrown.deadwood} without ${short(chosen)}`];
  if (!screen.throws.length || !deadwood) return [cards, `deadwood ${deadwood}`];
  return [cards, `deadwood ${screen.throws[0].deadwood} at best`];
}

/** Return the cards of a seat as they lie open, and their deadwood if they are shown. */
function openHand({ table, view, notes }, seat, { screen, defence, chosen }, on) {
  const isOwn = table.players[seat] === screen.game.player;
  const shown = view.shown[seat] ?? (isOwn && notes.own), one = (text) => card(text);
  if (!shown) {
    const hidden = Array(view.hand_sizes[seat] - view.known[seat].length).fill(null);
    return [el("span.fan", {}, [...hidden, ...view.known[seat]].map(one))];
  }
  const laid = defence?.laid ?? view.result?.layoffs ?? [];
  const melds = (seat === view.knocker ? (defence ?? notes) : shown).melds.map((meld) => {
    const fits = (option) => option.card === chosen && meld.includes(option.meld[0]);
    return shownMeld(meld, laid, defence?.options.find(fits), on);
  });
  return [arranged(melds, shown.unmatched, one), `deadwood ${shown.deadwood}`];
}

function seatAt(place, seat, state, on) {
  const { table, view, notes } = place, { game, bots, dealers } = state.screen;
  const player = table.players[seat], isOwn = player === game.player && !view.shown[seat];
  const [cards, deadwood] =
    isOwn && !view.result ? ownHand(place, state, on) : openHand(place, seat, state, on);
  const remarks = [
    player === game.player && "you",
    player in bots && `level ${bots[player]}`,
    !view.result && dealers.includes(player) && "dealer",
    view.knocker === seat && deed(notes.call),
    deadwood,
  ];
  const small = el("small", {}, remarks.filter(Boolean).join(" · "));
  const marks = (view.turn === seat ? ".to-move" : "") + (isOwn ? ".own" : "");
  return el(`div.seat${marks}`, {},
    el("h3", {}, nameOf(game, player), " ", small), el("div.hand", {}, cards));
}

function piles({ view, notes }, legal, on) {
  const pile = (name, top, mark = "") => {
    const action = `draw ${name}`, isLegal = legal?.includes(action);
    const ariaLabel = top ? `Take the ${cardName(top)}` : "Draw from the stock";
    const onclick = () => (isLegal ? on.play(action) : on.refuse(action));
    return card(top, legal && !mark ? { ariaLabel, ariaDisabled: !isLegal, onclick } : { mark });
  };
  const top = view.discards.at(-1) ?? null;
  return el("div.piles", {},
    figure(pile("stock", null), `Stock: ${view.stock_size}`),
    figure(pile("discard", top, top ? "" : ".empty"), "Discards"),
    notes.cut_card && figure(card(notes.cut_card, { mark: ".cut" }), "Limit card"),
    figure(el("b", {}, view.knock_limit), "Knock limit"),
    notes.multiplier !== 1 && figure(el("b", {}, `×${notes.multiplier}`), "Points"));
}

function middle(place, { screen: { game } }, on) {
  const { result, knocker } = place.view;
  if (result?.winner === null) return el("p.verdict", {}, verdict(game, place));
  if (result) return sumTable([verdict(game, place), result.points], result.lines);
  if (knocker !== null) return null;
  const isOwn = place.table.players.includes(game.player);
  const sitsOut = game.player !== null && !game.hand;
  return piles(place, isOwn ? game.hand.legal_actions : sitsOut ? [] : null, on);
}

/** Draw a place: a table, with its view and the server's notes on it. */
export function tableOf(place, state, on) {
  const seat = place.table.players.indexOf(state.screen.game.player), near = Math.max(seat, 0);
  if (seat < 0 || place.view.result) state = { screen: state.screen }; // No choice is made here.
  return el("section.felt", {},
    seatAt(place, 1 - near, state, on), middle(place, state, on), seatAt(place, near, state, on));
}
