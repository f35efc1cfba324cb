/** What the player has changed in the builder and not saved. It is kept in this browser, for each player and hand. */
/** @import { Hand } from "../core/types.js" */
import { session } from "../core/session.js";
import { readStored, writeStored } from "../core/storage.js";

/** @typedef {Omit<Hand, "id">} Draft */
/** @typedef {Draft & {base: Draft}} StoredDraft `base` is the saved version that the changes were made to. */

/** @param {string} id A hand's id, or "" for a new hand. */
const keyOf = (id, playerId = session.me?.id) => `draft ${playerId} ${id}`;

/** @type {(id: string) => StoredDraft | null} */
export const readDraft = (id) => readStored(keyOf(id));

/** Null removes the draft. @type {(id: string, draft: StoredDraft | null, playerId?: string) => void} */
export const writeDraft = (id, draft, playerId) => writeStored(keyOf(id, playerId), draft);

/** @type {(one: Draft, other: Draft) => boolean} */
export const sameHand = (one, other) => one.name === other.name && one.cards.join() === other.cards.join();
