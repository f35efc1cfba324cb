/** @import { Hand } from "../core/types.js" */
/** @import { Draft } from "./draft.js" */
import { create, get, getAll, hasErrorCode, request } from "../core/api.js";
import { lastUnanswered, setUnanswered } from "../core/unanswered.js";
import { words } from "../i18n/collection.js";
import { readDraft, sameHand, writeDraft } from "./draft.js";

/** @typedef {"saved" | "deletedElsewhere" | "changedElsewhere"} Outcome */

/**
 * A save whose answer was lost leaves the new hand's draft behind. If the hand did arrive, drop the draft.
 * Returns that hand if the player has only reloaded the builder since, and so is still working on it.
 * @type {(draft: Draft) => Promise<Hand | null>}
 */
async function settleLostSave(draft) {
  /** @type {Hand[]} */
  const hands = await getAll("/hands");
  const arrived = hands.find((hand) => sameHand(hand, draft));
  if (!arrived) return null;
  const reloaded = Boolean(lastUnanswered("/hands"));
  writeDraft("", null);
  setUnanswered("/hands");
  return reloaded ? arrived : null;
}

/** The hand as last saved, or with no id an empty one. @type {(id: string) => Promise<Hand>} */
export async function loadHand(id) {
  const draft = readDraft(id);
  const empty = { id, name: words.defaultName, cards: [] };
  if (!id) return (draft && (await settleLostSave(draft))) ?? empty;
  return get(`/hands/${id}`).catch((error) => {
    // The hand was deleted elsewhere, but the changes to it can still be saved.
    if (draft && hasErrorCode(error, "not_found")) return empty;
    throw error;
  });
}

/**
 * Returns a function that saves each new version of a hand. If another tab or device has deleted or changed the hand
 * in the meantime, it is saved as a new one, so that nobody's work is lost.
 * @param {Hand | null} hand
 * @param {Draft} base The version that the player's changes start from. After a reload it may be older than `hand`.
 * @returns {(draft: Draft) => Promise<{hand: Hand, outcome: Outcome}>}
 */
export function handSaver(hand, base) {
  /** The versions that this screen loaded or sent. One whose answer was lost may be on the server too. @type {Draft[]} */
  const known = [base];

  /** @type {(id: string, draft: Draft) => Promise<Outcome>} */
  async function edit(id, draft) {
    try {
      const stored = await get(`/hands/${id}`);
      if (!known.some((version) => sameHand(version, stored))) return "changedElsewhere";
      hand = await request("PATCH", `/hands/${id}`, draft);
      return "saved";
    } catch (error) {
      if (hasErrorCode(error, "not_found")) return "deletedElsewhere";
      throw error;
    }
  }

  return async (draft) => {
    known.push(draft);
    const outcome = hand ? await edit(hand.id, draft) : "saved";
    if (!hand || outcome !== "saved") hand = /** @type {Hand} */ (await create("/hands", draft));
    known.push(hand);
    return { hand, outcome };
  };
}
