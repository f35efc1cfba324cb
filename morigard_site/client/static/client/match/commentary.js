/** The solver's verdict on a move, in words. */
/** @import { Analysis, Match } from "../core/types.js" */
/** @import { Play } from "../core/client-types.js" */
import { h } from "../core/dom.js";
import { words } from "../i18n/replay.js";
import { words as tableWords } from "../i18n/table.js";
import { seatName } from "./names.js";
import { gameOf, playAt } from "./position.js";

/** @typedef {Omit<Play, "clashes">} Alternative */

const MAX_ALTERNATIVES = 3;

/** @param {Alternative} move */
const moveName = ({ card, sector }) => `${card.name}, ${tableWords.sectors[sector]}`;

/** @type {(ply: number, analysis: Analysis | string) => "best" | "inexact" | "losing" | null} */
export function gradeOf(ply, analysis) {
  if (typeof analysis === "string") return null;
  const { value, best_value } = analysis.moves[ply];
  if (analysis.losing_plies.includes(ply)) return "losing";
  return value < best_value ? "inexact" : "best";
}

/** A few moves that were better than the one made. @type {(match: Match, ply: number | null, analysis: Analysis | string) => Alternative[]} */
export function betterMoves(match, ply, analysis) {
  if (ply === null || typeof analysis === "string" || gradeOf(ply, analysis) === "best") return [];
  const { seat } = match.moves[ply];
  const dealt = match.deals?.[gameOf(ply)][seat] ?? [];
  return analysis.moves[ply].best
    .slice(0, MAX_ALTERNATIVES)
    .flatMap((move) => dealt.filter(({ code }) => code === move.card).map((card) => ({ ...move, card, seat })));
}

/** A button for each move, with the first one pressed. @type {(moves: Alternative[], onChoose: (move: Alternative) => void) => HTMLElement} */
export function alternativeButtons(moves, onChoose) {
  /** @param {number} chosen */
  function choose(chosen) {
    for (const [n, button] of buttons.entries()) button.ariaPressed = String(n === chosen);
    onChoose(moves[chosen]);
  }
  const buttons = moves.map((move, n) =>
    h("button", { "aria-pressed": String(n === 0), onclick: () => choose(n) }, moveName(move)),
  );
  return h("div", "alternatives", buttons);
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
  const play = playAt(match, ply);
  const title = h("h2", "", h("bdi", "", seatName(match, play.seat)), `: ${moveName(play)}`);
  const grade = gradeOf(ply, analysis);
  if (typeof analysis === "string" || !grade) return [title, h("p", "quiet", String(analysis))];
  const { value, best_value } = analysis.moves[ply];
  const verdict = h("p", "", h("strong", grade, `${words.grades[grade]}. `), words.leadsTo(value));
  return grade === "best" ? [title, verdict] : [title, verdict, h("p", "", words.better(best_value))];
}
