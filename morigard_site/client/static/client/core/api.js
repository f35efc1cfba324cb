/** @import { Problem } from "./types.js" */
import { say } from "../words/common.js";
import { language } from "./language.js";
import { sleep } from "./motion.js";
import { recall, remember } from "./storage.js";

export const API_ROOT = "/api/v1";
const RETRY_PAUSES_MS = [400, 1200, 2500];
const PATIENCE_MS = 20_000;

/** The server's "no", or its silence, which has status 0. The message is a sentence for the player. */
export class Refusal extends Error {
  /** @param {Omit<Problem, "title">} problem */
  constructor(problem) {
    super([say.reworded[problem.code] ?? problem.detail, say.remedies[problem.code]].filter(Boolean).join(" "));
    this.problem = problem;
    this.code = problem.code;
    /** Whether the request may yet have had its effect. */
    this.uncertain = problem.status === 0 || problem.status >= 500;
  }
}

/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const refusedAs = (error, ...codes) => error instanceof Refusal && codes.includes(error.code);

/** Dispatches `expired` when the server no longer accepts the token. */
export const tokenWatch = new EventTarget();

let clockSkew = 0;
/** The time at the server, so that a wrong clock here does not misreport a deadline. */
export const serverNow = () => Date.now() + clockSkew;

/** @param {ArrayBuffer | Uint8Array} bytes */
export const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
export const randomKey = () => hex(crypto.getRandomValues(new Uint8Array(16)));

/** @returns {Record<string, string>} */
export function headers() {
  const token = recall("token");
  return { "Accept-Language": language, ...(token && { Authorization: `Bearer ${token}` }) };
}

/** @type {(path: string, init: RequestInit) => Promise<any>} */
async function exchange(path, init) {
  const token = recall("token");
  let response, answer;
  try {
    response = await fetch(API_ROOT + path, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) });
    const text = await response.text();
    answer = text ? JSON.parse(text) : null;
  } catch {
    throw new Refusal({ status: 0, code: "offline", detail: say.offline });
  }
  // The header has whole seconds, so a smaller difference says nothing.
  const skew = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  clockSkew = Math.abs(skew) > 2000 ? skew : 0;
  if (response.ok) return response.status === 202 ? null : answer;
  if (!answer?.code) throw new Refusal({ status: 0, code: "offline", detail: say.offline });
  if (answer.code === "unauthenticated") {
    if (token === recall("token")) tokenWatch.dispatchEvent(new Event("expired"));
    throw new Refusal({ ...answer, detail: say.signedOut });
  }
  throw new Refusal(answer);
}

/**
 * Send a request, and again with the same idempotency key while it goes unanswered. 202 and 204 give null.
 * @type {(method: string, path: string, body?: object, key?: string) => Promise<any>}
 */
export async function request(method, path, body, key = randomKey()) {
  const init = {
    method,
    body: body && JSON.stringify(body),
    headers: {
      ...headers(),
      ...(body && { "Content-Type": "application/json" }),
      ...(method === "POST" && key !== "" && { "Idempotency-Key": key }),
    },
  };
  // The server keeps no answer to a request with a password or for a token, so those are not repeated.
  const pauses = path.startsWith("/auth/") || (body && "password" in body) ? [] : RETRY_PAUSES_MS;
  for (const pause of pauses) {
    try {
      return await exchange(path, init);
    } catch (error) {
      if (!(error instanceof Refusal && error.uncertain)) throw error;
      await sleep(pause);
    }
  }
  return exchange(path, init);
}

/** @param {string} path */
export const get = (path) => request("GET", path);

/** @type {(path: string, body?: object) => Promise<any>} */
export const post = (path, body = {}) => request("POST", path, body);

/**
 * A POST that is safe to repeat as it is. With a key, the server would keep its answer for a day.
 * @type {(path: string, body: object) => Promise<any>}
 */
export const postUnkeyed = (path, body) => request("POST", path, body, "");

/**
 * A POST that spends something. Its key is kept until there is an answer, even over a reload, so that
 * pressing the button again repeats the purchase that may have gone through and does not make a second.
 * @type {(path: string, body: object) => Promise<any>}
 */
export async function spend(path, body) {
  const name = `unanswered ${path} ${JSON.stringify(body)}`;
  const key = recall(name) ?? randomKey();
  remember(name, key);
  try {
    const answer = await request("POST", path, body, key);
    remember(name, null);
    return answer;
  } catch (error) {
    // Only a refusal of the purchase itself shows that an earlier try failed too.
    if (error instanceof Refusal && !error.uncertain && error.code !== "rate_limited") remember(name, null);
    throw error;
  }
}

/** One page of a list. @type {(path: string) => Promise<{results: any[], next: string | null}>} */
export async function page(path) {
  const { results, next } = await get(path);
  return { results, next: next && path.split("?")[0] + new URL(next, location.href).search };
}

/** All the pages of a list. @type {(path: string) => Promise<any[]>} */
export async function everything(path) {
  const { results, next } = await page(path);
  return next ? [...results, ...(await everything(next))] : results;
}

/** Ask until the server has worked it out. Null if the player left first. @type {(path: string, signal: AbortSignal) => Promise<any>} */
export async function computed(path, signal) {
  for (let pause = 500; !signal.aborted; pause = Math.min(pause * 1.4, 4000)) {
    const answer = await get(path);
    if (answer) return answer;
    await sleep(pause, signal);
  }
  return null;
}
