/** @import { Mode, PlayerRecord } from "../core/types.js" */
import { h } from "../core/dom.js";
import { words } from "../i18n/account.js";

/** @param {PlayerRecord} record */
export function statistics({ total, modes }) {
  /** @type {(value: string | number, label: string) => HTMLElement} */
  const statistic = (value, label) => h("div", "", h("dt", "", label), h("dd", "", value));
  const rating = (/** @type {Mode} */ mode) =>
    statistic(modes[mode].rank ? modes[mode].rating : "—", words.ratings[mode]);
  return h(
    "dl",
    "panel figures",
    statistic(total.wins, words.wins),
    statistic(total.draws, words.draws),
    statistic(total.losses, words.losses),
    rating("basic"),
    rating("extended"),
  );
}
