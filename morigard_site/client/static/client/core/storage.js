/** JSON values in the browser's storage. If that is unavailable, they are kept in memory until the page is closed. */

export const STORAGE_PREFIX = "morigard.";

/** @param {() => Storage} area A function, because even naming a storage that is blocked throws. */
function jsonStorage(area) {
  /** @type {Map<string, unknown>} */
  const fallback = new Map();
  return {
    /** @type {(name: string) => any} */
    read(name) {
      if (fallback.has(name)) return fallback.get(name);
      try {
        return JSON.parse(area().getItem(STORAGE_PREFIX + name) ?? "null");
      } catch {
        return null;
      }
    },
    /** Null removes the value. @type {(name: string, value: unknown) => void} */
    write(name, value) {
      try {
        if (value === null) area().removeItem(STORAGE_PREFIX + name);
        else area().setItem(STORAGE_PREFIX + name, JSON.stringify(value));
        fallback.delete(name);
      } catch {
        fallback.set(name, value);
      }
    },
  };
}

/** Shared by all tabs, and kept when the browser is closed. */
export const { read: readStored, write: writeStored } = jsonStorage(() => localStorage);

/** The names of the shared values that start so. @param {string} start */
export function storedNames(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(STORAGE_PREFIX + start));
    return keys.map((key) => key.slice(STORAGE_PREFIX.length));
  } catch {
    return []; // the storage is blocked, so nothing outlives the page
  }
}

/** Remove each shared value whose name starts so. @param {string} start */
export function removeStored(start) {
  for (const name of storedNames(start)) writeStored(name, null);
}

/** This tab's own, and kept over a reload. */
export const tabStorage = jsonStorage(() => sessionStorage);
