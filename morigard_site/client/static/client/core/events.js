/** The server's event stream. It is read with fetch, since EventSource cannot send the token. */
import { API_ROOT, headers } from "./api.js";
import { sleep } from "./motion.js";

// The server speaks every ten seconds, so a longer silence is a dead connection.
const SILENCE_MS = 25_000;

/** @typedef {{onMatch: (id: string, version: number) => void, onLink: (up: boolean) => void}} Listener */

/** They share one stream: a browser allows a site only a few connections. @type {Set<Listener>} */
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
  relay(stream.signal);
}

/** @param {AbortSignal} signal */
async function relay(signal) {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      for await (const line of lines(signal)) {
        failures = 0;
        const event = line.startsWith("data:") && JSON.parse(line.slice(5));
        for (const { onLink, onMatch } of listeners) {
          onLink(true);
          if (event) onMatch(event.id, event.version);
        }
      }
    } catch {
      // However the stream broke, the cure is a new one.
    }
    if (signal.aborted) return;
    for (const { onLink } of listeners) onLink(false);
    await sleep(Math.min(500 * 2 ** failures, 8000) * (0.75 + Math.random() / 2), signal);
  }
}

/** @param {AbortSignal} signal */
async function* lines(signal) {
  const connection = new AbortController();
  const close = () => connection.abort();
  signal.addEventListener("abort", close);
  let watchdog = setTimeout(close, SILENCE_MS);
  try {
    const response = await fetch(`${API_ROOT}/events`, { headers: headers(), signal: connection.signal });
    if (!response.ok || !response.body) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(close, SILENCE_MS);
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
