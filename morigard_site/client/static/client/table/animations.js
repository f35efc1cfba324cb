/** A move's animations: a card flies in, strikes each neighbour in turn, and turns over the ones it takes. */
/** @import { Clash } from "../core/types.js" */
/** @import { Play } from "../core/client-types.js" */
/** @import { BoardView } from "./board.js" */

import { animate, burst, flip, motionPause } from "../core/motion.js";
import { columnOf, rowOf } from "./board.js";

/** @type {(view: BoardView, play: Omit<Play, "clashes">, from?: DOMRect) => Promise<void>} */
export async function animatePlacement(view, { card, seat, sector }, from) {
  view.mark(null);
  view.put(sector, { card, owner: seat });
  const element = view.sectors[sector];
  const to = element.getBoundingClientRect();
  const start = from?.width ? from : to;
  const [dx, dy] = [start.x + start.width / 2 - to.x - to.width / 2, start.y + start.height / 2 - to.y - to.height / 2];
  element.classList.add("raised");
  await animate(
    element.firstElementChild,
    [
      { translate: `${dx}px ${dy}px`, scale: start.width / to.width, easing: "ease-out" },
      { translate: "0 -6%", scale: 1.22, offset: 0.72, easing: "ease-in" },
      { translate: "0 0", scale: 1 },
    ],
    430,
    "linear",
  );
  element.classList.remove("raised");
  animate(view.element, { translate: ["0 0", "0 3px", "0 0"] }, 180);
}

/** @type {(view: BoardView, play: Play, clash: Clash) => Promise<void>} */
export async function animateClash(view, play, clash) {
  const [attacker, defender] = [view.sectors[play.sector], view.sectors[clash.sector]];
  const [dx, dy] = [columnOf(clash.sector) - columnOf(play.sector), rowOf(clash.sector) - rowOf(play.sector)];
  view.mark({ ...play, clashes: play.clashes.slice(0, play.clashes.indexOf(clash) + 1) });
  animate(view.marks.lastElementChild, { scale: [0, 1.6, 1.3, 1] }, 600);
  attacker.classList.add("raised");
  await animate(
    attacker.firstElementChild,
    { translate: ["0 0", `${dx * -5}% ${dy * -5}%`, `${dx * 14}% ${dy * 12}%`, "0 0"] },
    320,
    "ease-in",
  );
  attacker.classList.remove("raised");
  const defending = view.board[clash.sector];
  if (clash.captured && defending) {
    await flip(defender, () => view.put(clash.sector, { ...defending, owner: play.seat }));
    burst(defender);
  } else {
    await animate(defender.firstElementChild, { rotate: ["0deg", "-2.5deg", "2deg", "0deg"] }, 260);
  }
  await motionPause(120);
}
