import { readStored, writeStored } from "./storage.js";

const preferences = [readStored("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];

/** @type {"en" | "ru"} */
export const language = preferences.find((code) => code === "en" || code === "ru") ?? "en";

export function switchLanguage() {
  writeStored("language", language === "en" ? "ru" : "en");
  location.reload();
}

/**
 * Pick the current language's phrases. The type check fails unless both languages have the same keys.
 * @template Words
 * @param {Words} en
 * @param {NoInfer<Words>} ru
 * @returns {Words}
 */
export const translated = (en, ru) => (language === "ru" ? ru : en);

/** @type {(value: number, options?: Intl.NumberFormatOptions) => string} */
export const number = (value, options) => value.toLocaleString(language, options);

/** @type {(share: number, digits?: number) => string} */
export const percent = (share, digits = 0) => number(share, { style: "percent", maximumFractionDigits: digits });

/** @param {number} value */
export const signed = (value) => number(value, { signDisplay: "exceptZero" }).replace("-", "−");

/** @param {string} time */
export const dateTime = (time) => new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** A number with its noun: two forms in English, three in Russian. @type {(n: number, ...forms: string[]) => string} */
export function pluralize(n, one, few, many = few) {
  const kind = new Intl.PluralRules(language).select(n);
  return `${number(n)}\u00a0${kind === "one" ? one : kind === "few" ? few : many}`;
}

/** Each with its length in seconds, the largest first. */
export const TIME_UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });

/** In the largest unit that fits exactly. @param {number} seconds */
export function duration(seconds) {
  const [unit, size] = TIME_UNITS.find(([, size]) => seconds % size === 0) ?? TIME_UNITS[3];
  return number(seconds / size, { style: "unit", unit, unitDisplay: "long" });
}
