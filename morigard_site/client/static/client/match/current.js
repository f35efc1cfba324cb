/** The player's unended matches and the rematches offered to them, kept up to date on every screen. */
/** @import { Match } from "../core/types.js" */
import { ApiError, get } from "../core/api.js";
import { MAX_SHORT_TURN_SECONDS } from "../core/constants.js";
import { forEachPlayer, listen } from "../core/events.js";
import { sleep } from "../core/motion.js";
import { session } from "../core/session.js";
import { readStored, writeStored } from "../core/storage.js";
import { moveNote } from "../fairness/notes.js";

/** Only the first page of each is read. The second finds urgent turns that are too old for the first. */
const FILTERS = ["status=playing&status=waiting", "turn=mine", "rematch=offered"];
const PAGE_SIZE = 100;
/** Events are gathered for this long. By then the screen has usually fetched its own match. */
const GATHER_MS = 300;
const POLL_MS = 10_000;

/** The newest known version of each match. Ended ones stay, so that a late answer cannot revive them. @type {Map<string, Match>} */
const matches = new Map();

/** Dispatches `change`. */
export const matchChanges = new EventTarget();
const changed = () => matchChanges.dispatchEvent(new Event("change"));

/** Whether the opponent's offer of a rematch awaits an answer. @param {Match} match */
export const isRematchOffered = ({ rematch, you }) => Boolean(rematch?.expires_at) && rematch?.offered_by !== you;

export const currentMatches = () =>
  [...matches.values()].filter((match) => ["waiting", "playing"].includes(match.status) || isRematchOffered(match));

/** The ids of the known matches that have this status. @param {Match["status"]} wanted */
export const idsWithStatus = (wanted) =>
  [...matches.values()].flatMap(({ id, status }) => (status === wanted ? [id] : []));

/** Whether a match from outside the queue is running with short turns. */
export const isOnShortClock = () =>
  currentMatches().some(
    (match) => match.status === "playing" && match.opponent !== "queue" && match.turn_seconds <= MAX_SHORT_TURN_SECONDS,
  );

/** @param {Match} match */
function store(match) {
  // An answer may arrive after its player has logged out.
  if (match.seats[match.you ?? 0].player?.id !== session.me?.id) return;
  if (match.version >= (matches.get(match.id)?.version ?? 0)) matches.set(match.id, match);
  if (match.moved_to) moveNote(match.id, match.moved_to);
}

/** Record a version of a match that has been fetched. @param {Match} match */
export function noteMatch(match) {
  store(match);
  changed();
}

/** @type {Promise<unknown>} */
let fetching = Promise.resolve();

/** Run one fetch at a time, so that an older list cannot overwrite a newer one. @type {(task: () => Promise<void>) => Promise<void>} */
function inTurn(task) {
  const done = fetching.then(task);
  fetching = done.catch(() => {});
  return done;
}

/** Keep this place in the queue for as long as the game is open in this browser. @param {Match} ticket */
export const holdTicket = (ticket) => writeStored("ticket", ticket.id);

/** Fetching a match keeps its player's ticket alive. A failure can wait for the next heartbeat. */
function renewTicket() {
  const ticket = matches.get(readStored("ticket"));
  if (ticket?.status === "waiting") get(`/matches/${ticket.id}`).then(noteMatch, () => {});
}

export const reloadMatches = () =>
  inTurn(async () => {
    const before = currentMatches();
    const pages = await Promise.all(FILTERS.map((filter) => get(`/matches?${filter}&limit=${PAGE_SIZE}`)));
    // A match that was noted meanwhile may be newer than the lists, so it stays.
    for (const match of before) if (matches.get(match.id) === match) matches.delete(match.id);
    for (const match of pages.flatMap((page) => page.results)) store(match);
    changed();
  });

forEachPlayer((_playerId, signal) => {
  /** Versions that events have named and that may need fetching. @type {Map<string, number>} */
  const announced = new Map();
  let reloadDue = false;
  let streaming = false;
  let timer = 0;

  async function catchUp() {
    const stale = [...announced].filter(([id, version]) => version > (matches.get(id)?.version ?? 0));
    const all = reloadDue || stale.length > FILTERS.length;
    announced.clear();
    [reloadDue, timer] = [false, 0];
    try {
      if (all) await reloadMatches();
      else for (const [id] of stale) await inTurn(() => get(`/matches/${id}`).then(noteMatch));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      reloadDue = true;
    }
  }

  function catchUpSoon() {
    timer ||= setTimeout(catchUp, GATHER_MS);
  }

  function reloadSoon() {
    reloadDue = true;
    catchUpSoon();
  }

  async function poll() {
    for (await sleep(POLL_MS, signal); !signal.aborted; await sleep(POLL_MS, signal)) {
      if (!streaming) renewTicket();
      reloadDue ||= !streaming;
      if (reloadDue) await catchUp();
    }
  }

  listen(
    {
      onMatch(id, version) {
        announced.set(id, version);
        catchUpSoon();
      },
      onConnection(up) {
        streaming = up;
        if (up) reloadSoon();
      },
      onHeartbeat: renewTicket,
    },
    signal,
  );
  document.addEventListener("visibilitychange", () => document.hidden || reloadSoon(), { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    matches.clear();
    changed();
  });
  reloadSoon();
  poll();
});
