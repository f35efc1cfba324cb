/** Reads the server's event stream. It uses fetch, since EventSource cannot send the token. */
import { API_ROOT, headers } from "./api.js";
import { sleep } from "./motion.js";

/** The server sends a heartbeat every ten seconds, so a long silence means that the connection is dead. */
export const MAX_SILENCE_MS = 25_000;

/** @typedef {{up: boolean, event?: {topic: string, id: string, version: number}}} Report An event, a heartbeat or a failure. */

/** Read until the signal fires, reconnecting for as long as it takes. @type {(onReport: (report: Report) => void, signal: AbortSignal) => Promise<void>} */
export async function readStream(onReport, signal) {
  for (let failures = 0; !signal.aborted; failures++) {
    let topic = "";
    try {
      for await (const line of lines(signal)) {
        failures = 0;
        if (line.startsWith("event:")) topic = line.slice(6).trim();
        else if (line.startsWith("data:")) onReport({ up: true, event: { ...JSON.parse(line.slice(5)), topic } });
        else if (line.startsWith(":")) onReport({ up: true });
      }
    } catch {
      // Whatever the error was, reconnect.
    }
    if (signal.aborted) return;
    onReport({ up: false });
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
    // A tab that is left open must not hold a place in the queue that the player took, and left, on another device.
    const response = await fetch(`${API_ROOT}/events?keep_ticket=false&topics=match,wallet,inbox,challenge`, {
      headers: headers(),
      signal: connection.signal,
    });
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
