/**
 * What the player has changed in the builder and not saved. It is kept in this browser for each player, hand and tab.
 * A tab with no draft of its own takes over one that a closed tab left.
 */
/** @import { Hand } from "../core/types.js" */
import { randomKey } from "../core/api.js";
import { session } from "../core/session.js";
import { readStored, removeStored, storedNames, tabStorage, writeStored } from "../core/storage.js";

/** @typedef {Omit<Hand, "id">} Draft */
/** @typedef {Draft & {base: Draft}} StoredDraft `base` is the saved version that the changes were made to. */

/** A tab that crashes cannot say that it has gone, so its hold on a draft runs out. */
const HOLD_MS = 3_600_000;
const PAGE = randomKey();

/** @param {string} id A hand's id, or "" for a new hand. */
const prefixOf = (id, playerId = session.me?.id) => `draft ${playerId} ${id} `;

/** @type {(id: string) => StoredDraft | null} */
export function readDraft(id) {
  const prefix = prefixOf(id);
  const isLeft = (/** @type {string} */ name) => readStored(name)?.heldUntil < Date.now();
  // The first is the draft that this tab wrote last, perhaps before a reload.
  const name = [tabStorage.read(prefix), ...storedNames(prefix).filter(isLeft)].find((one) => one && readStored(one));
  if (!name) return null;
  const draft = readStored(name);
  writeStored(name, null);
  writeDraft(id, draft);
  return draft;
}

/** Null removes the draft. @type {(id: string, draft: StoredDraft | null, playerId?: string) => void} */
export function writeDraft(id, draft, playerId) {
  const prefix = prefixOf(id, playerId);
  writeStored(prefix + PAGE, draft && { ...draft, heldUntil: Date.now() + HOLD_MS });
  tabStorage.write(prefix, draft && prefix + PAGE);
}

/** Remove every tab's draft of a hand. @param {string} id */
export const removeDrafts = (id) => removeStored(prefixOf(id));

addEventListener("pagehide", () => {
  for (const name of storedNames("draft "))
    if (name.endsWith(PAGE)) writeStored(name, { ...readStored(name), heldUntil: 0 });
});

/** @type {(one: Draft, other: Draft) => boolean} */
export const sameHand = (one, other) => one.name === other.name && one.cards.join() === other.cards.join();
