/** @import { Race } from "../core/types.js" */
import { h, icon } from "../core/dom.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/table.js";

/** @type {[Race, Race][]} */
const HOSTILE_RACES = [
  ["humans", "undead"],
  ["elves", "mechanics"],
];

/** @param {Race} race */
const emblem = (race) => h("span", { class: race, title: common.races[race] }, icon(race));

/** Shows which races get the bonus against each other. */
export function raceBonusLegend() {
  const pairs = HOSTILE_RACES.map((pair) => pair.map((race) => common.races[race]).join(" — ")).join(", ");
  const label = `${words.raceBonus}: ${pairs}`;
  return h(
    "div",
    { class: "feuds", role: "img", "aria-label": label, title: label },
    HOSTILE_RACES.map(([one, other]) => h("span", "", emblem(one), "+1", emblem(other))),
  );
}
