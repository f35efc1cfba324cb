/** @import { Card, Match } from "../core/types.js" */
/** @import { follow } from "./follow.js" */

import { post, postWithoutKey } from "../core/api.js";
import { HAND_SIZE, PLIES_PER_GAME, SECTOR_COUNT } from "../core/constants.js";
import { fill, h, icon } from "../core/dom.js";
import { animate, motionPause, readingPause } from "../core/motion.js";
import { updateTitle } from "../core/title.js";
import { words } from "../i18n/match.js";
import { raceBonusLegend } from "../table/race-bonus.js";
import { scoreboard } from "../table/scoreboard.js";
import { Table } from "../table/table.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { clearError, notify, showError } from "../ui/notices.js";
import { turnClock } from "./clock.js";
import { ending } from "./ending.js";
import { gameOf, playAt, positionAt, scoreWith } from "./position.js";
import { missingStakes, resignCost } from "./stakes.js";

/** If more moves than this were missed, the board is shown without animating them. */
const MAX_ANIMATED_MOVES = 3;
const BANNER_MS = 2200;
/** A move's comparisons stay at least this long, however quick the reply. */
const READING_MS = 800;

/**
 * Show a match that has begun. Returns a function to call with each newer version of it.
 * @type {(stage: HTMLElement, match: Match, feed: ReturnType<typeof follow>, signal: AbortSignal) => (match: Match) => void}
 */
export function liveGame(stage, initial, feed, signal) {
  const you = initial.you ?? 0;
  const [table, score, clock] = [new Table(you, signal), scoreboard(initial), turnClock(signal)];
  const [turn, round] = [h("strong", { role: "status", "data-title": true }), h("span", "quiet")];
  const resignButton = button([icon("flag"), words.resign], resign, "small");
  const arena = h(
    "section",
    "arena",
    h("h1", "unseen", words.match),
    score.element,
    h("div", "turn", round, turn, clock.element),
    table.parts,
    h("div", "footing", h("div", "row", raceBonusLegend(), resignButton), h("small", "keys", words.keys)),
  );
  const ended = new AbortController();
  /** Fires when the match ends or the player leaves it. */
  const playing = AbortSignal.any([signal, ended.signal]);
  let shown = initial;
  let readAt = 0;
  /** @type {((match: Match) => void) | undefined} */
  let showEnding;
  // Versions arrive at any time, so each is queued until the previous one's animations end.
  let animations = Promise.resolve();
  const enqueue = (/** @type {() => unknown} */ step) => {
    animations = animations.then(async () => void (signal.aborted || (await step()))).catch(showError);
  };

  async function resign() {
    if (await confirmed(words.resignAsk, resignCost(shown), words.resign, playing))
      await feed.settle(post(`/matches/${shown.id}/resign`).then(feed.accept), ({ status }) => status !== "playing");
  }

  /** @param {Card} card @param {number} sector */
  async function onPlay(card, sector) {
    clearError();
    animations = table.moveToBoard({ card, sector, seat: you });
    const { id, ply } = shown;
    const sending = postWithoutKey(`/matches/${id}/moves`, { card: card.code, sector, ply }).then(feed.accept);
    try {
      await feed.settle(sending, (match) => match.ply > ply || match.status !== "playing");
    } catch (error) {
      if (!signal.aborted) showError(error);
      enqueue(() => render(shown));
    }
  }

  /** @param {Match} match */
  function render(match) {
    const game = match.games.length - 1;
    const { board, last } = positionAt(match, game, match.ply - game * PLIES_PER_GAME);
    const theirMoves = match.moves.slice(game * PLIES_PER_GAME).filter(({ seat }) => seat !== you).length;
    const theirs = match.seats[1 - you].hand ?? Array(HAND_SIZE - theirMoves).fill(null);
    table.readOnly = match.status === "finished";
    table.show({ board, last, mine: match.seats[you].hand ?? [], theirs });
    table.setTurn(match.turn === you ? { onPlay } : null);
    score.show(match.score, match.turn);
    score.showNames(match);
    clock.set(match.deadline);
    fill(round, match.format === "duel" && words.gameOfTwo(game + 1));
    fill(turn, match.turn === null ? words.over : match.turn === you ? words.yourTurn : words.theirTurn);
    turn.className = match.turn === you ? "yours" : "";
    updateTitle();
    if (match.status === "finished") {
      ended.abort();
      arena.classList.add("over");
      showEnding ??= ending(arena, match, feed);
      showEnding(match);
    }
    shown = match;
  }

  /** @param {string} title @param {string} detail @param {typeof motionPause} pause */
  async function showBanner(title, detail, pause) {
    const banner = arena.appendChild(h("div", "banner", h("strong", "", title), detail));
    animate(banner, { opacity: [0, 1, 1, 1, 1, 1, 1, 0] }, BANNER_MS, "linear");
    await pause(BANNER_MS);
    banner.remove();
  }

  /** @param {Match} match */
  async function advance(match) {
    const from = match.ply - shown.ply > MAX_ANIMATED_MOVES ? match.ply : shown.ply;
    // The player's move did arrive, or is no longer needed, so clear any error that said it had not.
    if (match.moves[shown.ply]?.seat === you || match.status !== shown.status) clearError();
    table.setTurn(null);
    clock.set(match.deadline);
    for (let ply = from; ply < match.ply; ply++) {
      const [game, play] = [gameOf(ply), playAt(match, ply)];
      if (play.seat !== you) {
        fill(turn, words.theirTurn);
        turn.className = "";
        await Promise.all([motionPause(350), readingPause(readAt - performance.now())]);
      }
      await table.play(play, () => score.show(scoreWith(match, game, table.view.board), play.seat));
      if (play.clashes.length) readAt = performance.now() + READING_MS;
      if (gameOf(ply + 1) > game && match.games[game + 1]) {
        await readingPause(READING_MS);
        const { score, first } = { ...match.games[game], first: match.games[game + 1].first };
        await showBanner(
          words.gameOfTwo(game + 2),
          `${words.soFar(score[you], score[1 - you])} ${words.starts(first === you)}`,
          readingPause,
        );
        const board = Array(SECTOR_COUNT).fill(null);
        table.show({ board, mine: match.seats[you].hand ?? [], theirs: Array(HAND_SIZE).fill(null) });
      }
    }
    if (match.status !== shown.status) await motionPause(500);
    render(match);
    if (match.ply > from && match.ply === PLIES_PER_GAME && match.status === "playing") table.deal();
  }

  fill(stage, arena);
  render(initial);
  const missing = missingStakes(initial);
  if (missing) notify(missing, { lasting: true, signal: playing });
  if (initial.ply === 0 && initial.status === "playing") {
    table.deal();
    showBanner(words.lot, words.starts(initial.first === you), motionPause);
  }
  return (match) => enqueue(() => advance(match));
}
