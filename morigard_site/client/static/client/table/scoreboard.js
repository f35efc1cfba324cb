/** @import { Match } from "../core/types.js" */
import { h, icon } from "../core/dom.js";
import { animate } from "../core/motion.js";
import { seatLink } from "../match/names.js";

/** Both names and the score, the viewer's on the left. @param {Match} match */
export function scoreboard(match) {
  const you = match.you ?? 0;
  const points = [0, 1].map(() => h("b", "points", 0));
  const names = [0, 1].map((seat) => seatLink(match, seat));
  const plates = [0, 1].map((seat) =>
    h(
      "div",
      `plate ${seat === you ? "mine" : "theirs"}`,
      icon(seat === you ? "shield" : "play"),
      names[seat],
      points[seat],
    ),
  );
  return {
    element: h("div", "scoreboard", plates[you], plates[1 - you]),
    /** A ban or a rename can change a name during the match. @param {Match} latest */
    showNames(latest) {
      for (const seat of [0, 1]) {
        const name = seatLink(latest, seat);
        if (name.textContent !== names[seat].textContent) names[seat].replaceChildren(...name.childNodes);
      }
    },
    /** @type {(score: number[], turn: number | null) => void} */
    show(score, turn) {
      for (const seat of [0, 1]) {
        if (score[seat] > Number(points[seat].textContent)) animate(points[seat], { scale: [1.7, 1] }, 450);
        points[seat].textContent = String(score[seat]);
        plates[seat].classList.toggle("to-move", seat === turn);
      }
    },
  };
}
