/** Countdowns to a deadline. Only the server decides that time has run out. */
import { secondsUntil } from "../core/api.js";
import { fill, h, icon } from "../core/dom.js";
import { number } from "../core/language.js";

const URGENT_SECONDS = 10;
/** A match that is not on the screen needs an earlier warning. */
const SOON_SECONDS = 120;
const TICK_MS = 250;

/** @param {number} seconds */
function clockFace(seconds) {
  if (seconds >= 3600) return number(Math.round(seconds / 3600), { style: "unit", unit: "hour" });
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Returns the seconds left. The page is painted again only if the digits change. @type {(digits: HTMLElement, deadline: string) => number} */
function showTimeLeft(digits, deadline) {
  const left = secondsUntil(deadline);
  if (digits.textContent !== clockFace(left)) fill(digits, clockFace(left));
  return left;
}

/** The clock at the table. @param {AbortSignal} signal */
export function turnClock(signal) {
  const digits = h("span");
  const element = h("span", { class: "clock", role: "timer", hidden: true }, icon("clock"), digits);
  /** @type {string | null} */
  let deadline = null;

  function tick() {
    element.hidden = !deadline;
    if (deadline) element.classList.toggle("urgent", showTimeLeft(digits, deadline) <= URGENT_SECONDS);
  }

  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return {
    element,
    /** @param {string | null} time */
    set(time) {
      deadline = time;
      tick();
    },
  };
}

/** The time left, for a link to a match. It counts down for as long as it is on the page. @param {string | null} deadline */
export function timeLeft(deadline) {
  if (!deadline) return null;
  const digits = h("span");
  const element = h("time", { class: "time-left", datetime: deadline, "aria-live": "off" }, icon("clock"), digits);
  const tick = () => element.classList.toggle("soon", showTimeLeft(digits, deadline) <= SOON_SECONDS);
  const timer = setInterval(() => (element.isConnected ? tick() : clearInterval(timer)), 2 * TICK_MS);
  tick();
  return element;
}
