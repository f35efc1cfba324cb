/** @import { Card } from "../core/types.js" */
/** @import { Board, Play, ScreenContext } from "../core/client-types.js" */
/** @import { Child } from "../core/dom.js" */

import { post } from "../core/api.js";
import { BOARD_WIDTH } from "../core/constants.js";
import { fill, find, h } from "../core/dom.js";
import { burst, motionPause } from "../core/motion.js";
import { reloadScreen } from "../core/router.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/tutorial.js";
import { playFirstBot } from "../match/start.js";
import { animateClash } from "../table/animations.js";
import { Table } from "../table/table.js";
import { button, linkButton } from "../ui/controls.js";
import { errorMessage } from "../ui/notices.js";
import { LEARNER, LESSONS, OPPONENT } from "./lessons.js";

/** The server resolves the move, so the client needs no copy of the rules. @type {(board: Board, move: Omit<Play, "clashes">) => Promise<Play>} */
const resolve = async (board, move) => ({ ...move, clashes: (await post("/rules/play", { board, ...move })).clashes });

/** @param {ScreenContext} context */
export async function screen({ id, query, signal }) {
  const step = LESSONS[Number(id) - 1] ? Number(id) : 1;
  const { text, board, hand, only, opponentMove, explain } = LESSONS[step - 1];
  const invite = query.get("invite");
  const pathTo = (/** @type {number} */ lesson) => `/tutorial/${lesson}${invite ? `?${query}` : ""}`;
  const table = new Table(LEARNER, signal);
  const [speech, actions] = [h("p", { class: "speech", role: "status" }, text.task), h("div", "row")];

  /** @type {(sentence: string, ...buttons: Child[]) => void} */
  function tell(sentence, ...buttons) {
    fill(speech, sentence);
    fill(actions, ...buttons);
    find(actions, ".primary")?.focus();
  }

  /** @type {(sentence: string) => Promise<unknown>} */
  const tellAndWait = (sentence) =>
    new Promise((resume) =>
      tell(
        sentence,
        button(words.next, () => resume(null), "primary"),
      ),
    );

  /** @param {unknown} error */
  const fail = (error) => tell(errorMessage(error), button(common.tryAgain, reloadScreen, "primary"));

  /** @param {Card} card @param {number} sector */
  async function attempt(card, sector) {
    const move = { card, sector, seat: LEARNER };
    const [play] = await Promise.all([resolve(table.view.board, move), table.moveToBoard(move)]);
    if (explain) {
      const clockwise = [-1, -BOARD_WIDTH, 1, BOARD_WIDTH].flatMap((offset) =>
        play.clashes.filter((clash) => clash.sector === sector + offset),
      );
      for (const clash of clockwise) {
        fill(actions);
        await animateClash(table.view, { ...play, clashes: clockwise }, clash);
        await tellAndWait(explain[clash.sector](clash));
      }
    } else {
      await table.play(play);
    }
    if (text.again && !play.clashes.some(({ captured }) => captured)) {
      tell(text.again, button(common.tryAgain, reloadScreen, "primary"));
    } else if (step < LESSONS.length) {
      tell(text.done, linkButton(words.nextLesson, pathTo(step + 1), "primary"));
    } else {
      burst(table.view.element, 40, 240);
      if (invite) tell(text.done, linkButton(words.toInvite, `/join/${encodeURIComponent(invite)}`, "primary"));
      else tell(text.done, button(words.playBot, playFirstBot, "primary"), linkButton(words.toShop, "/shop"));
    }
  }

  async function begin() {
    table.show({ board, mine: hand, theirs: opponentMove ? [opponentMove.card] : [] });
    table.deal();
    if (opponentMove) {
      const [play] = await Promise.all([resolve(board, { ...opponentMove, seat: OPPONENT }), motionPause(1000)]);
      await table.play(play);
    }
    table.setTurn({ only, onPlay: (card, sector) => attempt(card, sector).catch(fail) });
  }

  begin().catch(fail);
  return h(
    "section",
    "arena annotated lesson",
    h(
      "div",
      "panel notes",
      h(
        "nav",
        { class: "track", "aria-label": words.lessons },
        LESSONS.map((lesson, n) =>
          h(
            "a",
            {
              href: `#${pathTo(n + 1)}`,
              "aria-label": `${n + 1}. ${lesson.text.title}`,
              "aria-current": n + 1 === step && "step",
            },
            n + 1,
          ),
        ),
      ),
      h("h1", "", text.title),
      speech,
      actions,
    ),
    table.parts,
  );
}
