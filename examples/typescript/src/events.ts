import { createParser } from "eventsource-parser";
import { backOff, mayRetry } from "./api.js";

export type Change = { topic: string; id: string; version: number };

// The server sends a comment every 10 seconds, so a longer silence means a dead connection.
const SILENCE_MS = 25_000;

class Refused extends Error {}

/**
 * Yields changes until the caller stops, and reconnects whenever the stream ends.
 *
 * A stream begins with the present version of each of the player's matches, so nothing is missed in between.
 */
export async function* changes(server: string, token: string, onLost: () => void): AsyncGenerator<Change> {
  for (let failures = 0; ; failures++) {
    const connection = new AbortController();
    const watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
    let response: Response | undefined;
    try {
      const headers = { Authorization: `Bearer ${token}` };
      response = await fetch(`${server}/api/v1/events?topics=match`, { headers, signal: connection.signal });
      if (response.ok && response.body) {
        failures = 0;
        yield* read(response.body, () => watchdog.refresh());
      } else if (!mayRetry(response)) {
        throw new Refused(`The stream was refused: ${await response.text()}`);
      }
    } catch (error) {
      if (error instanceof Refused) throw error;
    } finally {
      clearTimeout(watchdog);
      connection.abort();
    }
    if (failures === 0) onLost();
    await backOff(failures, response);
  }
}

async function* read(body: ReadableStream<Uint8Array>, onBytes: () => void): AsyncGenerator<Change> {
  const received: Change[] = [];
  const parser = createParser({ onEvent: ({ event, data }) => received.push({ topic: event, ...JSON.parse(data) }) });
  const decoder = new TextDecoder();
  for await (const chunk of body) {
    onBytes();
    parser.feed(decoder.decode(chunk, { stream: true }));
    yield* received.splice(0);
  }
}
