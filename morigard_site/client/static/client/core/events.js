/** The server's event stream. It is read with fetch, since EventSource cannot send the token. */
import { API_ROOT, headers } from "./api.js";
import { sleep } from "./motion.js";

// The server sends a heartbeat every ten seconds, so a long silence means that the connection is dead.
const MAX_SILENCE_MS = 25_000;

/** @typedef {{onMatch: (id: string, version: number) => void, onConnection: (up: boolean) => void}} Listener */

/** Listeners share one stream, because a browser allows only a few connections per site. @type {Set<Listener>} */
const listeners = new Set();
let stream = new AbortController();

/** Listen until the signal fires, reconnecting for as long as it takes. @type {(listener: Listener, signal: AbortSignal) => void} */
export function listen(listener, signal) {
  if (signal.aborted) return;
  listeners.add(listener);
  signal.addEventListener("abort", () => {
    listeners.delete(listener);
    if (!listeners.size) stream.abort();
  });
  // The open stream may be that of a player who has since logged out.
  stream.abort();
  stream = new AbortController();
  keepConnected(stream.signal);
}

/** @param {AbortSignal} signal */
async function keepConnected(signal) {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      for await (const line of lines(signal)) {
        failures = 0;
        const event = line.startsWith("data:") && JSON.parse(line.slice(5));
        for (const { onConnection, onMatch } of listeners) {
          onConnection(true);
          if (event) onMatch(event.id, event.version);
        }
      }
    } catch {
      // Whatever the error was, reconnect.
    }
    if (signal.aborted) return;
    for (const { onConnection } of listeners) onConnection(false);
    await sleep(Math.min(500 * 2 ** failures, 8000) * (0.75 + Math.random() / 2), signal);
  }
}

/** @param {AbortSignal} signal */
async function* lines(signal) {
  const connection = new AbortController();
  const close = () => connection.abort();
  signal.addEventListener("abort", close);
  let watchdog = setTimeout(close, MAX_SILENCE_MS);
  try {
    const response = await fetch(`${API_ROOT}/events`, { headers: headers(), signal: connection.signal });
    if (!response.ok || !response.body) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(close, MAX_SILENCE_MS);
      const whole = (rest + chunk.value).split("\n");
      rest = whole.pop() ?? "";
      yield* whole;
    }
  } finally {
    clearTimeout(watchdog);
    signal.removeEventListener("abort", close);
    close();
  }
}
