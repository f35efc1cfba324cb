/** The solver's verdict on a move, in words. */
/** @import { Analysis, Match } from "../core/types.js" */
import { h } from "../core/dom.js";
import { words } from "../i18n/replay.js";
import { words as tableWords } from "../i18n/table.js";
import { seatName } from "./names.js";
import { playAt } from "./position.js";

const MAX_ALTERNATIVES = 3;

/** @type {(ply: number, analysis: Analysis | string) => "best" | "inexact" | "losing" | null} */
export function gradeOf(ply, analysis) {
  if (typeof analysis === "string") return null;
  const { value, best_value } = analysis.moves[ply];
  if (analysis.losing_plies.includes(ply)) return "losing";
  return value < best_value ? "inexact" : "best";
}

/** If `analysis` is a string, it says why there is no analysis. @type {(match: Match, game: number, ply: number | null, analysis: Analysis | string) => HTMLElement[]} */
export function commentOn(match, game, ply, analysis) {
  if (ply === null) {
    return [
      h("h2", "", words.deal(game + 1)),
      h("p", "", words.opens(seatName(match, match.games[game].first))),
      h("p", "quiet", typeof analysis === "string" ? analysis : words.method),
    ];
  }
  const { seat, card, sector } = playAt(match, ply);
  const title = h("h2", "", h("bdi", "", seatName(match, seat)), `: ${card.name}, ${tableWords.sectors[sector]}`);
  const grade = gradeOf(ply, analysis);
  if (typeof analysis === "string" || !grade) return [title, h("p", "quiet", String(analysis))];
  const { value, best_value, best } = analysis.moves[ply];
  const nameOf = (/** @type {string} */ code) => match.deals?.[game][seat].find((held) => held.code === code)?.name;
  const better = best
    .slice(0, MAX_ALTERNATIVES)
    .map((move) => h("li", "", `${nameOf(move.card)}, ${tableWords.sectors[move.sector]}`));
  const verdict = h("p", "", h("strong", grade, `${words.grades[grade]}. `), words.leadsTo(value));
  return grade === "best"
    ? [title, verdict]
    : [title, verdict, h("p", "", words.better(best_value)), h("ul", "", better)];
}
