/** @import { Hand, Match } from "../core/types.js" */
import { go } from "../core/router.js";
import { ensurePlayer } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { postPledged } from "../fairness/pledges.js";

/** Take a seat by any of the routes that give one, and go to the table. @type {(path: string, body: object, hand?: Hand) => Promise<void>} */
export async function sitDown(path, body, hand) {
  await ensurePlayer();
  /** @type {Match} */
  const match = await postPledged(path, body, hand);
  remember("lastHand", hand?.id ?? recall("lastHand"));
  go(`/match/${match.id}`);
}

export const playFirstBot = () => sitDown("/matches", { opponent: "bot", level: "easy" });
