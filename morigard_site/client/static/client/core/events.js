/** Tells listeners which matches have changed, for as long as a player is signed in. */
/** @import { Report } from "./stream.js" */
import { session } from "./session.js";
import { shareStream } from "./shared-stream.js";

/**
 * @typedef {object} Listener
 * @property {(id: string, version: number) => void} onMatch
 * @property {(up: boolean) => void} onConnection
 * @property {() => void} [onHeartbeat] Comes every ten seconds, even in a hidden tab, whose timers may be slowed down.
 */

/** @type {Set<Listener>} */
const listeners = new Set();
/** The newest version that the stream has named, by match id. @type {Map<string, number>} */
const versions = new Map();
/** Null until the stream first connects or fails. @type {boolean | null} */
let connected = null;

/** Listen until the signal fires. The listener first hears what the stream has said so far. @type {(listener: Listener, signal: AbortSignal) => void} */
export function listen(listener, signal) {
  if (signal.aborted) return;
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
  if (connected) listener.onConnection(true);
  for (const [id, version] of versions) listener.onMatch(id, version);
}

/** @param {Report} report */
function onReport({ up, match }) {
  if (up !== connected) {
    connected = up;
    for (const { onConnection } of listeners) onConnection(up);
  }
  if (up && !match) for (const { onHeartbeat } of listeners) onHeartbeat?.();
  if (match && match.version > (versions.get(match.id) ?? 0)) {
    versions.set(match.id, match.version);
    for (const { onMatch } of listeners) onMatch(match.id, match.version);
  }
}

/** Call `start` whenever another player is signed in. Its signal fires when that player no longer is. @param {(playerId: string, signal: AbortSignal) => void} start */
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
  versions.clear();
  connected = null;
  shareStream(playerId, onReport, signal);
});
