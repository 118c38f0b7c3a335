// Drawing the score pad and the settlement.

import { el, row } from "./dom.js";
import { sumTable } from "./table.js";
import { debt, nameOf, namesOf, words } from "./words.js";

export function padOf({ game, nets }) {
  const { sides, pad } = game, sheets = pad.at(-1)?.scores ?? [game.scores];
  const bySide = (scores) => sides.flatMap((_, side) => scores.map((sheet) => sheet[side]));
  const line = (tag, title, note, cells) => row(tag, [[title, el("small", {}, note)], ...cells]);
  const blanks = bySide(sheets).map(() => "");
  const rows = pad.map((hand, n) => {
    const before = bySide(pad[n - 1]?.scores ?? []);
    const changed = bySide(hand.scores).map((score, i) => score !== (before[i] ?? 0) && score);
    const title = [`${hand.round + 1}.\u00a0`, hand.winner !== null && nameOf(game, hand.winner)];
    const outcome = words(hand.outcome) + (hand.winner === null ? "" : `, ${hand.points}`);
    const net = pad[n + 1]?.round !== hand.round && nets.find(({ round }) => round === hand.round);
    if (!net) return line("td", title, outcome, changed);
    const sum = net.side === null ? "Even" : [namesOf(game, sides[net.side]), `, ${net.points}`];
    const netLine = line("th", `Round ${net.round + 1} net`, sum, changed);
    return [line("td", title, outcome, blanks), netLine];
  });
  const heads = sides.map((side) => el("th", { colSpan: sheets.length }, namesOf(game, side)));
  const games = sides.flatMap(() => sheets.map((_, n) => el("small", {}, n + 1)));
  return el(blanks.length > 2 ? "table.crowded" : "table", {},
    el("tr", {}, el("th", {}, "Hand"), heads),
    sheets.length > 1 && row("td", [el("small", {}, "Game"), ...games]),
    rows,
    row("th", ["Score", ...bySide(sheets)]));
}

export function settlementOf(game) {
  const { winner, lines, totals, balances } = game.settlement;
  const name = (side) => namesOf(game, game.sides[side]);
  return [
    el("h2", {}, winner === null ? "No winner" : ["Winner: ", name(winner)]),
    el("ul", {}, balances.map((points, player) =>
      el("li", {}, nameOf(game, player), " ", el("b", {}, debt(points, "s"))))),
    lines.map((sum, side) => sumTable([name(side), totals[side]], sum)),
  ];
}
