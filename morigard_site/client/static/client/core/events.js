/** The server's event stream. It is read with fetch, since EventSource cannot send the token. */
import { headers } from "./api.js";
import { sleep } from "./motion.js";

// The server speaks every ten seconds, so a longer silence is a dead connection.
const SILENCE_MS = 25_000;

/**
 * Listen until the signal fires, reconnecting for as long as it takes.
 * @param {{onMatch: (id: string, version: number) => void, onLink: (up: boolean) => void}} listener
 * @param {AbortSignal} signal
 */
export async function listen({ onMatch, onLink }, signal) {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      for await (const line of lines(signal)) {
        failures = 0;
        onLink(true);
        if (!line.startsWith("data:")) continue;
        const { id, version } = JSON.parse(line.slice(5));
        onMatch(id, version);
      }
    } catch {
      // However the stream broke, the cure is a new one.
    }
    onLink(false);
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
    const response = await fetch("/api/v1/events", { headers: headers(), signal: connection.signal });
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
