import { serverNow } from "../core/api.js";
import { fill, h, icon } from "../core/dom.js";
import { number } from "../core/language.js";

const URGENT_SECONDS = 10;

/** @param {number} seconds */
export function clockFace(seconds) {
  if (seconds >= 3600) return number(Math.round(seconds / 3600), { style: "unit", unit: "hour" });
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Counts down to a deadline. Only the server decides that time has run out. @param {AbortSignal} signal */
export function turnClock(signal) {
  const digits = h("span");
  const element = h("span", { class: "clock", role: "timer", hidden: true }, icon("clock"), digits);
  /** @type {string | null} */
  let deadline = null;

  function tick() {
    element.hidden = !deadline;
    if (!deadline) return;
    const left = Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));
    fill(digits, clockFace(left));
    element.classList.toggle("urgent", left <= URGENT_SECONDS);
  }

  const timer = setInterval(tick, 250);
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
