/** @import { Problem } from "./types.js" */
import { common } from "../i18n/common.js";
import { language } from "./language.js";
import { sleep } from "./motion.js";
import { readStored, writeStored } from "./storage.js";

export const API_ROOT = "/api/v1";
const RETRY_PAUSES_MS = [400, 1200, 2500];
const TIMEOUT_MS = 20_000;

/** An error response, or no response at all (status 0). The message is written for the player. */
export class ApiError extends Error {
  /** @param {Omit<Problem, "title">} problem */
  constructor(problem) {
    super([common.reworded[problem.code] ?? problem.detail, common.remedies[problem.code]].filter(Boolean).join(" "));
    this.problem = problem;
    this.code = problem.code;
    /** True if the request may have taken effect despite the error. */
    this.uncertain = problem.status === 0 || problem.status >= 500;
  }
}

/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const hasErrorCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/** Dispatches `expired` when the server no longer accepts the token. */
export const tokenEvents = new EventTarget();

let clockSkew = 0;
/** The server's time, so that deadlines are right even if this device's clock is wrong. */
export const serverNow = () => Date.now() + clockSkew;

/** @param {ArrayBuffer | Uint8Array} bytes */
export const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
export const randomKey = () => hex(crypto.getRandomValues(new Uint8Array(16)));

/** @returns {Record<string, string>} */
export function headers() {
  const token = readStored("token");
  return { "Accept-Language": language, ...(token && { Authorization: `Bearer ${token}` }) };
}

/** @type {(path: string, init: RequestInit) => Promise<any>} */
async function sendOnce(path, init) {
  const token = readStored("token");
  let response, answer;
  try {
    response = await fetch(API_ROOT + path, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const text = await response.text();
    answer = text ? JSON.parse(text) : null;
  } catch {
    throw new ApiError({ status: 0, code: "offline", detail: common.offline });
  }
  // The Date header has whole seconds, so a small difference is only noise.
  const skew = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  clockSkew = Math.abs(skew) > 2000 ? skew : 0;
  if (response.ok) return response.status === 202 ? null : answer;
  if (!answer?.code) throw new ApiError({ status: 0, code: "offline", detail: common.offline });
  if (answer.code === "unauthenticated") {
    if (token === readStored("token")) tokenEvents.dispatchEvent(new Event("expired"));
    throw new ApiError({ ...answer, detail: common.signedOut });
  }
  throw new ApiError(answer);
}

/**
 * Send a request, retrying with the same idempotency key after a network or server error. 202 and 204 give null.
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
  // The server stores no response to a request that has a password or returns a token, so those are not retried.
  const pauses = path.startsWith("/auth/") || (body && "password" in body) ? [] : RETRY_PAUSES_MS;
  for (const pause of pauses) {
    try {
      return await sendOnce(path, init);
    } catch (error) {
      if (!(error instanceof ApiError && error.uncertain)) throw error;
      await sleep(pause);
    }
  }
  return sendOnce(path, init);
}

/** @param {string} path */
export const get = (path) => request("GET", path);

/** @type {(path: string, body?: object) => Promise<any>} */
export const post = (path, body = {}) => request("POST", path, body);

/**
 * For a POST that is already idempotent. With a key, the server would store its response for a day.
 * @type {(path: string, body: object) => Promise<any>}
 */
export const postWithoutKey = (path, body) => request("POST", path, body, "");

/**
 * A POST that spends something. Its idempotency key is stored until a response arrives, even across a reload,
 * so pressing the button again retries the same purchase instead of making a second one.
 * @type {(path: string, body: object) => Promise<any>}
 */
export async function postPurchase(path, body) {
  const name = `unanswered ${path} ${JSON.stringify(body)}`;
  const key = readStored(name) ?? randomKey();
  writeStored(name, key);
  try {
    const answer = await request("POST", path, body, key);
    writeStored(name, null);
    return answer;
  } catch (error) {
    // Keep the key unless the purchase itself was rejected: an earlier attempt may have gone through.
    if (error instanceof ApiError && !error.uncertain && error.code !== "rate_limited") writeStored(name, null);
    throw error;
  }
}

/** One page of a list. @type {(path: string) => Promise<{results: any[], next: string | null}>} */
export async function getPage(path) {
  const { results, next } = await get(path);
  return { results, next: next && path.split("?")[0] + new URL(next, location.href).search };
}

/** All the pages of a list. @type {(path: string) => Promise<any[]>} */
export async function getAll(path) {
  const { results, next } = await getPage(path);
  return next ? [...results, ...(await getAll(next))] : results;
}

/** Repeat a GET while it answers 202. Null if the player left first. @type {(path: string, signal: AbortSignal) => Promise<any>} */
export async function pollUntilReady(path, signal) {
  for (let pause = 500; !signal.aborted; pause = Math.min(pause * 1.4, 4000)) {
    const answer = await get(path);
    if (answer) return answer;
    await sleep(pause, signal);
  }
  return null;
}
