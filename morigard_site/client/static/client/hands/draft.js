/** What the player has changed in the builder and not saved. It is kept in this browser, for each player and hand. */
/** @import { Hand } from "../core/types.js" */
import { session } from "../core/session.js";
import { readStored, writeStored } from "../core/storage.js";

/** @typedef {Omit<Hand, "id">} Draft */

/** @param {string} id A hand's id, or "" for a new hand. */
const keyOf = (id) => `draft ${session.me?.id} ${id}`;

/** @type {(id: string) => Draft | null} */
export const readDraft = (id) => readStored(keyOf(id));

/** Null removes the draft. @type {(id: string, draft: Draft | null) => void} */
export const writeDraft = (id, draft) => writeStored(keyOf(id), draft);

/** @type {(one: Draft, other: Draft) => boolean} */
export const sameHand = (one, other) => one.name === other.name && one.cards.join() === other.cards.join();
