/** @import { Race } from "../core/types.js" */
import { h, icon } from "../core/dom.js";
import { say } from "../words/common.js";
import { words } from "../words/table.js";

/** @type {[Race, Race][]} */
const FEUDS = [
  ["humans", "undead"],
  ["elves", "mechanics"],
];

/** @param {Race} race */
const emblem = (race) => h("span", { class: race, title: say.races[race] }, icon(race));

/** A reminder of which emblems bring the race bonus against which. */
export function feudLegend() {
  const pairs = FEUDS.map((pair) => pair.map((race) => say.races[race]).join(" — ")).join(", ");
  const label = `${words.feuds}: ${pairs}`;
  return h(
    "div",
    { class: "feuds", role: "img", "aria-label": label, title: label },
    FEUDS.map(([one, other]) => h("span", "", emblem(one), "+1", emblem(other))),
  );
}
