/** Tells listeners which matches, messages and challenges have changed, for as long as a player is signed in. */
/** @import { Report } from "./stream.js" */
import { refreshBalance, session } from "./session.js";
import { shareStream } from "./shared-stream.js";

/**
 * @typedef {object} Listener
 * @property {(id: string, version: number) => void} [onMatch]
 * @property {(id: string, version: number) => void} [onMessage]
 * @property {(id: string, version: number) => void} [onChallenge]
 * @property {(up: boolean) => void} [onConnection]
 * @property {() => void} [onHeartbeat] Comes every ten seconds, even in a hidden tab, whose timers may be slowed down.
 */

/** @typedef {NonNullable<Report["event"]>} Change */

/** @type {Set<Listener>} */
const listeners = new Set();
/** The newest event about each thing, by topic and id. @type {Map<string, Change>} */
const newest = new Map();
/** Null until the stream first connects or fails. @type {boolean | null} */
let connected = null;

/** Listen until the signal fires. The listener first hears what the stream has said so far. @type {(listener: Listener, signal: AbortSignal) => void} */
export function listen(listener, signal) {
  if (signal.aborted) return;
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
  if (connected) listener.onConnection?.(true);
  for (const event of newest.values()) tell(listener, event);
}

/** @type {(listener: Listener, event: Change) => void} */
function tell(listener, { topic, id, version }) {
  if (topic === "match") listener.onMatch?.(id, version);
  if (topic === "inbox") listener.onMessage?.(id, version);
  if (topic === "challenge") listener.onChallenge?.(id, version);
}

/** @param {Report} report */
function onReport({ up, event }) {
  if (up !== connected) {
    connected = up;
    for (const { onConnection } of listeners) onConnection?.(up);
  }
  if (up && !event) for (const { onHeartbeat } of listeners) onHeartbeat?.();
  if (!event) return;
  const key = `${event.topic} ${event.id}`;
  if (event.version <= (newest.get(key)?.version ?? 0)) return;
  newest.set(key, event);
  for (const listener of listeners) tell(listener, event);
  if (event.topic === "wallet") refreshBalance();
}

/** Call `start` each time that a player is signed in. Its signal fires when they no longer are. @param {(playerId: string, signal: AbortSignal) => void} start */
export function forEachPlayer(start) {
  let current = new AbortController();
  /** @type {string | undefined} */
  let playerId;
  function onChange() {
    if (session.me?.id === playerId) return;
    playerId = session.me?.id;
    current.abort();
    current = new AbortController();
    if (playerId) start(playerId, current.signal);
  }
  session.changes.addEventListener("change", onChange);
  onChange();
}

forEachPlayer((playerId, signal) => {
  newest.clear();
  connected = null;
  shareStream(playerId, onReport, signal);
});
