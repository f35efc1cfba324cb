/** @import { Hand, Match, Mode } from "../core/types.js" */
/** @import { Expectation } from "../fairness/notes.js" */
import { go } from "../core/router.js";
import { ensurePlayer } from "../core/session.js";
import { readStored, writeStored } from "../core/storage.js";
import { postDraw } from "../fairness/notes.js";

/** Create, join or rematch through `path`, then open the match's screen. @type {(path: string, body: object, expected: Expectation, navigation?: {replace?: boolean}) => Promise<void>} */
export async function takeSeat(path, body, expected, navigation) {
  await ensurePlayer();
  /** @type {Match} */
  const match = await postDraw(path, body, expected);
  writeStored("lastHand", expected.hand?.id ?? readStored("lastHand"));
  go(`/match/${match.id}`, navigation);
}

/** A queue request is not `fresh`: it may return the player's ticket with the same mode and hand. @type {(terms: {opponent: string, mode: Mode} & Record<string, unknown>, hand?: Hand) => Promise<void>} */
export const startMatch = (terms, hand) =>
  takeSeat("/matches", terms, { hand, mode: terms.mode, opponent: terms.opponent, fresh: terms.opponent !== "queue" });

export const playFirstBot = () => startMatch({ opponent: "bot", mode: "basic", level: "easy" });
