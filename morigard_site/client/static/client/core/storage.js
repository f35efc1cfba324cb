/** JSON values in localStorage. If that is unavailable, they are kept in memory until the page is closed. */

export const STORAGE_PREFIX = "morigard.";
/** @type {Map<string, unknown>} */
const fallback = new Map();

/** @type {(name: string) => any} */
export function readStored(name) {
  if (fallback.has(name)) return fallback.get(name);
  try {
    return JSON.parse(localStorage.getItem(STORAGE_PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** Null removes the value. @type {(name: string, value: unknown) => void} */
export function writeStored(name, value) {
  try {
    if (value === null) localStorage.removeItem(STORAGE_PREFIX + name);
    else localStorage.setItem(STORAGE_PREFIX + name, JSON.stringify(value));
    fallback.delete(name);
  } catch {
    fallback.set(name, value);
  }
}
