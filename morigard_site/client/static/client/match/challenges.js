/** The challenges that wait for the player's answer. They are fetched only when the event stream names one. */
/** @import { Challenge, Match } from "../core/types.js" */
import { get } from "../core/api.js";
import { forEachPlayer, listen } from "../core/events.js";
import { words } from "../i18n/reminders.js";
import { notify } from "../ui/notices.js";
import { currentMatches, matchChanges } from "./current.js";

/** A challenge's version in an event, once it is no longer open. */
export const CLOSED = 2;

/** @type {Challenge[]} */
let fetched = [];
/** Kept, so that a late answer cannot bring one back. @type {Set<string>} */
const closed = new Set();

export const openChallenges = () => fetched.filter(({ id }) => !closed.has(id));

const changed = () => matchChanges.dispatchEvent(new Event("change"));

/** @param {string} id */
export function forgetChallenge(id) {
  closed.add(id);
  changed();
}

forEachPlayer((_playerId, signal) => {
  let [due, fetching] = [false, false];

  /** Fetch the list if it is `stale`, or if the last fetch failed. */
  async function refresh(stale = false) {
    due ||= stale;
    if (!due || fetching) return;
    [due, fetching] = [false, true];
    const page = await get("/challenges?limit=100").catch(() => null);
    fetching = false;
    if (signal.aborted) return;
    due ||= !page;
    if (!page) return;
    fetched = page.results;
    changed();
    refresh();
  }

  /** The ids of the player's own open challenges, as last seen. @type {string[]} */
  let sent = [];

  /** Say so if one was declined while the player was on another screen. */
  async function reportDeclined() {
    const [before, current] = [sent, currentMatches()];
    sent = current.flatMap(({ id, challenge }) => (challenge ? [id] : []));
    for (const id of before) {
      if (signal.aborted || current.some((match) => match.id === id) || location.hash.includes(id)) continue;
      /** @type {Match | null} */
      const ended = await get(`/matches/${id}`).catch(() => null);
      if (ended?.challenge?.declined) notify(words.declined(ended.challenge.to.username), { signal });
    }
  }

  matchChanges.addEventListener("change", reportDeclined, { signal });
  listen(
    {
      onChallenge: (id, version) => (version === CLOSED ? forgetChallenge(id) : refresh(true)),
      // A new stream does not report challenges that were closed long before it connected.
      onConnection: (up) => refresh(up && openChallenges().length > 0),
      onHeartbeat: refresh,
    },
    signal,
  );
  signal.addEventListener("abort", () => {
    fetched = [];
    closed.clear();
    changed();
  });
});
