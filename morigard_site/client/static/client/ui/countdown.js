import { secondsUntil } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { dateTime, number, TIME_UNITS } from "../core/language.js";

/** In the two largest units, such as "2 days 3 hr". @param {number} seconds */
function inTwoUnits(seconds) {
  const largest = TIME_UNITS.findIndex(([, size]) => size <= seconds || size === 1);
  let rest = seconds;
  const parts = TIME_UNITS.slice(largest, largest + 2).map(([unit, size]) => {
    const count = Math.floor(rest / size);
    rest -= count * size;
    return number(count, { style: "unit", unit });
  });
  return parts.join(" ");
}

/** It counts down for as long as it is on the page. @param {string} end @param {(left: string) => string} wording */
export function countdown(end, wording) {
  const element = h("time", { datetime: end, title: dateTime(end) });
  function tick() {
    const text = wording(inTwoUnits(secondsUntil(end)));
    if (text !== element.textContent) fill(element, text);
  }
  const timer = setInterval(() => (element.isConnected ? tick() : clearInterval(timer)), 1000);
  tick();
  return element;
}
