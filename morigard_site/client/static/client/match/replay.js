/** @import { Analysis, Match } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
/** @import { Alternative } from "./commentary.js" */

import { get, pollUntilReady } from "../core/api.js";
import { PLIES_PER_GAME } from "../core/constants.js";
import { fill, find, h, icon } from "../core/dom.js";
import { go } from "../core/router.js";
import { fairnessBadge } from "../fairness/badge.js";
import { common } from "../i18n/common.js";
import { words as matchWords } from "../i18n/match.js";
import { words } from "../i18n/replay.js";
import { scoreboard } from "../table/scoreboard.js";
import { Table } from "../table/table.js";
import { linkButton } from "../ui/controls.js";
import { errorMessage } from "../ui/notices.js";
import { alternativeButtons, betterMoves, commentOn, gradeOf } from "./commentary.js";
import { seatName, termsLine } from "./names.js";
import { playAt, positionAt, scoreWith } from "./position.js";
import { shareButton } from "./share.js";

/** Each game's deal, then each of its moves. `ply` is the move just made. @param {Match} match */
const stepsOf = (match) =>
  match.games.flatMap((_, game) => {
    const moves = Math.min(PLIES_PER_GAME, match.ply - game * PLIES_PER_GAME);
    return Array.from({ length: moves + 1 }, (_, made) => ({
      game,
      made,
      ply: made ? game * PLIES_PER_GAME + made - 1 : null,
    }));
  });

/** A finished match, move by move: the player's own, or anyone's by a shared code. @param {ScreenContext} context */
export async function screen({ route, id, signal }) {
  const path = route === "replay" ? `/replays/${id}` : `/matches/${id}`;
  /** @type {Match} */
  const match = await get(path);
  if (!match.result) {
    go(`/match/${id}`, { replace: true });
    return h("div");
  }
  const you = match.you ?? 0;
  const [table, score, steps] = [new Table(you, signal), scoreboard(match), stepsOf(match)];
  const [comment, track] = [h("div", { class: "comment", role: "status" }), h("div", "track")];
  /** @type {Analysis | string} The analysis, or why there is none. */
  let analysis = words.analysing;
  let [wanted, at, moving] = [0, 0, false];
  /** @type {Alternative | null} */
  let better = null;
  table.readOnly = true;

  /** During an animation the marks wait for `draw`. @param {Alternative | null} move */
  function markBetter(move) {
    better = move;
    table.markBetter(moving ? null : move);
  }

  function annotate() {
    const { game, ply } = steps[at];
    const alternatives = betterMoves(match, ply, analysis);
    fill(
      comment,
      commentOn(match, game, ply, analysis),
      alternatives.length > 0 && alternativeButtons(alternatives, markBetter),
    );
    markBetter(alternatives[0] ?? null);
    fill(
      track,
      steps.map(({ game, made, ply }, step) => {
        const grade = ply === null ? null : gradeOf(ply, analysis);
        const label =
          ply === null
            ? words.deal(game + 1)
            : [words.move(made), grade && words.grades[grade]].filter(Boolean).join(": ");
        const side = ply === null ? "" : match.moves[ply].seat === you ? "mine" : "theirs";
        return h(
          "button",
          {
            class: `${side} ${grade ?? ""}`,
            "data-key": step,
            "aria-label": label,
            "aria-current": step === at && "step",
            onclick: () => seek(step),
          },
          made || "•",
        );
      }),
    );
  }

  function draw() {
    const { game, made } = steps[at];
    const { board, hands, last } = positionAt(match, game, made);
    table.show({ board, last, mine: hands[you], theirs: hands[1 - you] });
    table.markBetter(better);
    score.show(scoreWith(match, game, board), null);
  }

  /** One step forward is animated; any other step is shown at once. @param {number} step */
  async function seek(step) {
    wanted = Math.max(0, Math.min(step, steps.length - 1));
    if (moving) return;
    moving = true;
    while (at !== wanted) {
      const ply = wanted === at + 1 ? steps[wanted].ply : null;
      at = wanted;
      annotate();
      if (ply !== null) await table.play(playAt(match, ply));
      draw();
    }
    moving = false;
  }

  pollUntilReady(`${path}/analysis`, signal)
    .catch(errorMessage)
    .then((answer) => {
      analysis = answer ?? analysis;
      annotate();
    });
  addEventListener(
    "keydown",
    ({ key }) => {
      if (find(document.body, "dialog, .sector:focus")) return;
      if (key === "ArrowRight" || key === "ArrowLeft") seek(wanted + (key === "ArrowRight" ? 1 : -1));
    },
    { signal },
  );
  draw();
  annotate();

  const { winner, reason } = match.result;
  return h(
    "section",
    "arena annotated replay",
    score.element,
    table.parts,
    h(
      "div",
      "panel notes",
      h("h1", "", words.title),
      h(
        "div",
        "row stepper",
        h("button", { class: "button", onclick: () => seek(wanted - 1) }, icon("back"), words.back),
        h("button", { class: "button primary", onclick: () => seek(wanted + 1) }, words.forward, icon("forward")),
      ),
      track,
      comment,
      h(
        "p",
        "quiet",
        winner === null ? `${matchWords.outcomes.drawn}.` : words.winner(seatName(match, winner), reason),
        " ",
        termsLine(match),
      ),
      h(
        "div",
        "row",
        fairnessBadge(match),
        match.you === null ? linkButton(common.places.play, "/", "small") : shareButton(match.id),
      ),
    ),
  );
}
