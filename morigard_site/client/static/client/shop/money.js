/** @import { CoinPack, Payment } from "../core/types.js" */
import { number } from "../core/language.js";

/** The browser's own number of decimals will not do: for some currencies the provider counts in others. @param {CoinPack | Payment} terms */
export function priceOf({ amount, currency, decimals }) {
  const value = amount / 10 ** decimals;
  const digits = Number.isInteger(value) ? 0 : decimals;
  return number(value, { style: "currency", currency, minimumFractionDigits: digits, maximumFractionDigits: digits });
}
