/** What the browser remembers. Where it refuses to store anything, that lasts until the page is closed. */

export const STORAGE_PREFIX = "morigard.";
/** @type {Map<string, unknown>} */
const unstored = new Map();

/** @type {(name: string) => any} */
export function recall(name) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    return JSON.parse(localStorage.getItem(STORAGE_PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets. @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(STORAGE_PREFIX + name);
    else localStorage.setItem(STORAGE_PREFIX + name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}
