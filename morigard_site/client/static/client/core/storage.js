/** What the browser remembers. Where it refuses to store anything, that lasts until the page is closed. */

/** @type {Map<string, unknown>} */
const unstored = new Map();

/** @type {(name: string) => any} */
export function recall(name) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    return JSON.parse(localStorage.getItem(`morigard.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets. @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`morigard.${name}`);
    else localStorage.setItem(`morigard.${name}`, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}
