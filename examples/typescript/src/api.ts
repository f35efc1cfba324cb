import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

export type Schemas = components["schemas"];

const MAX_ATTEMPTS = 12;
const ANSWER_MS = 30_000;

/** Waits longer after each failure, and by a random share, so that clients do not all come back at once. */
export function backOff(failures: number, response?: Response): Promise<void> {
  const asked = Number(response?.headers.get("Retry-After")) || 0;
  return sleep(1000 * Math.max(asked, Math.min(0.25 * 2 ** failures, 10) * (0.5 + Math.random() / 2)));
}

/** A proxy answers 502 or 504 while the server behind it is away. */
export const mayRetry = (response: Response) => [429, 502, 503, 504].includes(response.status);

/** Sends the very same request again. A write must be safe to repeat, or carry an Idempotency-Key. */
async function fetchWithRetries(request: Request): Promise<Response> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    try {
      const response = await fetch(request.clone(), { signal: AbortSignal.timeout(ANSWER_MS) });
      const body = await response.arrayBuffer(); // the connection can break here too
      if (!mayRetry(response)) return new Response(body.byteLength ? body : null, response);
      await backOff(attempt, response);
    } catch {
      await backOff(attempt);
    }
  }
  throw new Error(`No answer from ${request.url}. Start the server with \`make run\`.`);
}

export function connect(server: string, token?: string) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return createClient<paths>({ baseUrl: server, headers, fetch: fetchWithRetries });
}

/** The answer's body. A refusal is thrown. */
export async function ok<Body>(call: Promise<{ data?: Body; error?: Schemas["Problem"] }>): Promise<Body> {
  const { data, error } = await call;
  if (data === undefined)
    throw new Error(error?.code ? `${error.code}: ${error.detail}` : "Is that a Morigard server?");
  return data;
}
