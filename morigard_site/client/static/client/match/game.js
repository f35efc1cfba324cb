/** @import { Card, Match } from "../core/types.js" */
/** @import { follow } from "./follow.js" */

import { post, postUnkeyed, refusedAs } from "../core/api.js";
import { HAND_SIZE, PLIES_PER_GAME, SECTOR_COUNT } from "../core/constants.js";
import { fill, h, icon } from "../core/dom.js";
import { animate, beat, linger } from "../core/motion.js";
import { feudLegend } from "../table/feuds.js";
import { scoreboard } from "../table/scoreboard.js";
import { Table } from "../table/table.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { clearComplaint, complain } from "../ui/notices.js";
import { say } from "../words/common.js";
import { words } from "../words/match.js";
import { turnClock } from "./clock.js";
import { ending } from "./ending.js";
import { gameOf, playAt, positionAt, scoreWith } from "./position.js";

/** After a longer absence the board is simply shown as it stands. */
const MOST_MOVES_ANIMATED = 3;
const BANNER_MS = 2200;
/** A move's comparisons stay at least this long, however quick the reply. */
const READING_MS = 800;

/**
 * Fill the stage with a match that has begun. Returns the function that takes its newer versions.
 * @type {(stage: HTMLElement, match: Match, feed: ReturnType<typeof follow>, signal: AbortSignal) => (match: Match) => void}
 */
export function liveGame(stage, opening, feed, signal) {
  const you = opening.you ?? 0;
  const [table, score, clock] = [new Table(you, signal), scoreboard(opening), turnClock(signal)];
  const [turn, round] = [h("strong", { role: "status" }), h("span", "quiet")];
  const resignation = button([icon("flag"), words.resign], resign, "small");
  const arena = h(
    "section",
    "arena",
    h("h1", "unseen", words.match),
    score.element,
    h("div", "turn", round, turn, clock.element),
    table.parts,
    h("div", "footing", h("div", "row", feudLegend(), resignation), h("small", "keys", words.keys)),
  );
  let shown = opening;
  let readAt = 0;
  /** @type {((match: Match) => void) | undefined} */
  let showEnding;
  // Versions arrive at any time; each waits for the motion of the one before.
  let motion = Promise.resolve();
  const inTurn = (/** @type {() => unknown} */ step) => {
    motion = motion.then(async () => void (signal.aborted || (await step()))).catch(complain);
  };

  async function resign() {
    if (await confirmed(words.resignAsk, words.resignCost, words.resign))
      feed.accept(await post(`/matches/${shown.id}/resign`));
  }

  /** @param {Card} card @param {number} sector */
  async function onPlay(card, sector) {
    clearComplaint();
    motion = table.land({ card, sector, seat: you });
    try {
      feed.accept(await postUnkeyed(`/matches/${shown.id}/moves`, { card: card.code, sector, ply: shown.ply }));
    } catch (error) {
      if (!refusedAs(error, "stale_ply", "match_not_playing")) complain(error);
      inTurn(() => settle(shown));
      feed.refresh();
    }
  }

  /** @param {Match} match */
  function settle(match) {
    const game = match.games.length - 1;
    const { board, last } = positionAt(match, game, match.ply - game * PLIES_PER_GAME);
    const theirMoves = match.moves.slice(game * PLIES_PER_GAME).filter(({ seat }) => seat !== you).length;
    const theirs = match.seats[1 - you].hand ?? Array(HAND_SIZE - theirMoves).fill(null);
    table.show({ board, last, mine: match.seats[you].hand ?? [], theirs });
    table.allow(match.turn === you ? { onPlay } : null);
    score.show(match.score, match.turn);
    clock.set(match.deadline);
    fill(round, match.format === "duel" && words.gameOfTwo(game + 1));
    fill(turn, match.turn === null ? words.over : match.turn === you ? words.yourTurn : words.theirTurn);
    turn.className = match.turn === you ? "yours" : "";
    document.title = `${turn.textContent} · ${say.morigard}`;
    if (match.status === "finished") {
      arena.classList.add("over");
      showEnding ??= ending(arena, match, feed);
      showEnding(match);
    }
    shown = match;
  }

  /** @param {string} title @param {string} detail @param {typeof beat} pause */
  async function proclaim(title, detail, pause) {
    const banner = table.view.element.appendChild(h("div", "banner", h("strong", "", title), detail));
    animate(banner, { opacity: [0, 1, 1, 1, 1, 1, 1, 0] }, BANNER_MS, "linear");
    await pause(BANNER_MS);
    banner.remove();
  }

  /** @param {Match} match */
  async function advance(match) {
    const from = match.ply - shown.ply > MOST_MOVES_ANIMATED ? match.ply : shown.ply;
    // The player has been told that their move went unanswered, and here it is after all.
    if (match.moves[shown.ply]?.seat === you) clearComplaint();
    table.allow(null);
    clock.set(match.deadline);
    for (let ply = from; ply < match.ply; ply++) {
      const [game, play] = [gameOf(ply), playAt(match, ply)];
      if (play.seat !== you) {
        fill(turn, words.theirTurn);
        turn.className = "";
        await Promise.all([beat(350), linger(readAt - performance.now())]);
      }
      await table.play(play, () => score.show(scoreWith(match, game, table.view.board), play.seat));
      if (play.clashes.length) readAt = performance.now() + READING_MS;
      if (gameOf(ply + 1) > game && match.games[game + 1]) {
        await linger(READING_MS);
        const { score, first } = { ...match.games[game], first: match.games[game + 1].first };
        await proclaim(
          words.gameOfTwo(game + 2),
          `${words.soFar(score[you], score[1 - you])} ${words.starts(first === you)}`,
          linger,
        );
        const board = Array(SECTOR_COUNT).fill(null);
        table.show({ board, mine: match.seats[you].hand ?? [], theirs: Array(HAND_SIZE).fill(null) });
      }
    }
    if (match.status !== shown.status) await beat(500);
    settle(match);
    if (match.ply > from && match.ply === PLIES_PER_GAME && match.status === "playing") table.deal();
  }

  fill(stage, arena);
  settle(opening);
  if (opening.ply === 0 && opening.status === "playing") {
    table.deal();
    proclaim(words.lot, words.starts(opening.first === you), beat);
  }
  return (match) => inTurn(() => advance(match));
}
