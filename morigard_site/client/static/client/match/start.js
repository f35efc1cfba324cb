/** @import { Hand, Match, Mode } from "../core/types.js" */
/** @import { Expectation } from "../fairness/pledges.js" */
import { go } from "../core/router.js";
import { ensurePlayer } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { postPledged } from "../fairness/pledges.js";

/** Take a seat by any of the routes that give one, and go to the table. @type {(path: string, body: object, expected: Expectation) => Promise<void>} */
export async function sitDown(path, body, expected) {
  await ensurePlayer();
  /** @type {Match} */
  const match = await postPledged(path, body, expected);
  remember("lastHand", expected.hand?.id ?? recall("lastHand"));
  go(`/match/${match.id}`);
}

/** The queue may answer with a ticket that the player has already. @type {(terms: {opponent: string, mode: Mode} & Record<string, unknown>, hand?: Hand) => Promise<void>} */
export const startMatch = (terms, hand) =>
  sitDown("/matches", terms, { hand, mode: terms.mode, opponent: terms.opponent, fresh: terms.opponent !== "queue" });

export const playFirstBot = () => startMatch({ opponent: "bot", mode: "basic", level: "easy" });
