/** The terms that the player last chose for a match. */
import { duration } from "../core/language.js";
import { readStored } from "../core/storage.js";

const DEFAULT_TERMS = { mode: "basic", format: "single", open_hands: false, level: "easy", turn_seconds: "300" };

/** @typedef {typeof DEFAULT_TERMS} Terms */

/** @returns {Terms} */
export const lastTerms = () => ({ ...DEFAULT_TERMS, ...readStored("terms") });

/** @returns {[string, string][]} */
export const turnTimes = () =>
  [30, 60, 300, 3600, 86400, 259200].map((seconds) => [String(seconds), duration(seconds)]);
