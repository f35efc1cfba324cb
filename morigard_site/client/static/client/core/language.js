import { recall, remember } from "./storage.js";

const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];

/** @type {"en" | "ru"} */
export const language = wishes.find((wish) => wish === "en" || wish === "ru") ?? "en";

export function switchLanguage() {
  remember("language", language === "en" ? "ru" : "en");
  location.reload();
}

/**
 * The type checker holds the Russian to the shape of the English, so neither can lack a phrase.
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
export const moment = (time) => new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** A number with its noun: two forms in English, three in Russian. @type {(n: number, ...forms: string[]) => string} */
export function count(n, one, few, many = few) {
  const kind = new Intl.PluralRules(language).select(n);
  return `${number(n)}\u00a0${kind === "one" ? one : kind === "few" ? few : many}`;
}

/** In the largest unit that fits exactly. @param {number} seconds */
export function duration(seconds) {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60, second: 1 });
  const [unit, size] = units.find(([, size]) => seconds % size === 0) ?? units[3];
  return number(seconds / size, { style: "unit", unit, unitDisplay: "long" });
}
