/** Rebuilds earlier positions from a match's moves. Captures are taken from the server, not recomputed. */
/** @import { Card, Match, Placed } from "../core/types.js" */
/** @import { Board, Play } from "../core/client-types.js" */
import { PLIES_PER_GAME, SECTOR_COUNT } from "../core/constants.js";

/** The game that a move belongs to, both counted from 0. @param {number} ply */
export const gameOf = (ply) => Math.floor(ply / PLIES_PER_GAME);

/** @type {(match: Match, ply: number) => Play} */
export function playAt(match, ply) {
  const move = match.moves[ply];
  const { card } = /** @type {Placed} */ (match.games[gameOf(ply)].board[move.sector]);
  return { ...move, card };
}

/** The score with `board` as the board of `game`. @type {(match: Match, game: number, board: Board) => number[]} */
export const scoreWith = (match, game, board) =>
  [0, 1].map(
    (seat) =>
      match.games.slice(0, game).reduce((sum, { score }) => sum + score[seat], 0) +
      board.filter((placed) => placed?.owner === seat).length,
  );

/** The position after the first `made` moves of a game. Hands are known only for a finished match. @type {(match: Match, game: number, made: number) => {board: Board, hands: Card[][], last: Play | null}} */
export function positionAt(match, game, made) {
  /** @type {Board} */
  const board = Array(SECTOR_COUNT).fill(null);
  const plays = Array.from({ length: made }, (_, n) => playAt(match, game * PLIES_PER_GAME + n));
  for (const { card, seat, sector, clashes } of plays) {
    board[sector] = { card, owner: seat };
    for (const clash of clashes) {
      const defending = board[clash.sector];
      if (clash.captured && defending) board[clash.sector] = { ...defending, owner: seat };
    }
  }
  const hands = [0, 1].map((seat) =>
    (match.deals?.[game][seat] ?? []).filter(
      ({ code }) => !plays.some((play) => play.seat === seat && play.card.code === code),
    ),
  );
  return { board, hands, last: plays.at(-1) ?? null };
}
