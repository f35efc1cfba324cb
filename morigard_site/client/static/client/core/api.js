/** @import { Problem } from "./types.js" */
import { common } from "../i18n/common.js";
import { language } from "./language.js";
import { sleep } from "./motion.js";
import { readStored, writeStored } from "./storage.js";
import { lastUnanswered, SECRETS, setUnanswered, unansweredKey } from "./unanswered.js";

export const API_ROOT = "/api/v1";
const RETRY_PAUSES_MS = [400, 1200, 2500];
const TIMEOUT_MS = 20_000;

/** An error response, or no response at all (status 0). The message is written for the player. */
export class ApiError extends Error {
  /** @param {Omit<Problem, "title">} problem */
  constructor(problem) {
    // A name that is refused for its looks or its words cannot be the player's own.
    const remedy = (problem.name_problem ?? "taken") === "taken" && common.remedies[problem.code];
    super([common.reworded[problem.code] ?? problem.detail, remedy].filter(Boolean).join(" "));
    this.problem = problem;
    this.code = problem.code;
    /** True if the request may have taken effect despite the error. */
    this.uncertain = problem.status === 0 || problem.status >= 500;
    /** True if the same request may succeed later. */
    this.temporary = this.uncertain || problem.code === "rate_limited";
  }
}

/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const hasErrorCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/** Dispatches `expired` or `banned`, with the problem as its `detail`, when the server no longer accepts the token. */
export const tokenEvents = new EventTarget();

let clockSkew = 0;
/** The server's time, so that deadlines are right even if this device's clock is wrong. */
export const serverNow = () => Date.now() + clockSkew;

/** @param {string} deadline */
export const secondsUntil = (deadline) => Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));

/** @param {ArrayBuffer | Uint8Array} bytes */
export const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
export const randomKey = () => hex(crypto.getRandomValues(new Uint8Array(16)));

/** @returns {Record<string, string>} */
export function headers() {
  const token = readStored("token");
  return { "Accept-Language": language, ...(token && { Authorization: `Bearer ${token}` }) };
}

/** @type {(path: string, init: RequestInit, token: string | null) => Promise<any>} */
async function sendOnce(path, init, token) {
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
    if (token && token === readStored("token"))
      tokenEvents.dispatchEvent(new CustomEvent("expired", { detail: answer }));
    throw new ApiError({ ...answer, detail: common.endings.expired.text });
  }
  if (answer.code === "banned" && !path.startsWith("/auth/") && token === readStored("token"))
    tokenEvents.dispatchEvent(new CustomEvent("banned", { detail: answer }));
  throw new ApiError(answer);
}

/** One attempt, with a token that is not the stored one. @type {(token: string, method: string, path: string) => Promise<any>} */
export const requestWithToken = (token, method, path) =>
  sendOnce(path, { method, headers: { ...headers(), Authorization: `Bearer ${token}` } }, token);

/**
 * Send a request, retrying with the same key after a network or server error. 202 and 204 give null.
 * @type {(method: string, path: string, body?: object, key?: string) => Promise<any>}
 */
async function send(method, path, body, key) {
  // The server stores no answer to these, and takes their key in the body. They have tight rate limits, so only the
  // player retries them.
  const sensitive = path.startsWith("/auth/") || (body && SECRETS.some((name) => name in body));
  const token = readStored("token");
  const init = {
    method,
    body: body && JSON.stringify(sensitive ? { ...body, retry_key: key } : body),
    headers: {
      ...headers(),
      ...(body && { "Content-Type": "application/json" }),
      ...(key && !sensitive && { "Idempotency-Key": key }),
    },
  };
  for (const pause of sensitive ? [] : RETRY_PAUSES_MS) {
    try {
      return await sendOnce(path, init, token);
    } catch (error) {
      if (!(error instanceof ApiError && error.uncertain)) throw error;
      await sleep(pause);
    }
  }
  return sendOnce(path, init, token);
}

/** Whether the error shows that an earlier attempt with the same key did nothing either. @param {unknown} error */
const isFinal = (error) => error instanceof ApiError && !error.temporary && error.code !== "bad_credentials";

/** @param {string} path */
export const get = (path) => send("GET", path);

/**
 * Until it gets an answer, the same POST from the same screen keeps its key, and so takes effect once.
 * @type {(path: string, body?: object) => Promise<any>}
 */
export async function post(path, body = {}) {
  const key = unansweredKey(path, body) ?? randomKey();
  setUnanswered(path, { key, body });
  try {
    const answer = await send("POST", path, body, key);
    setUnanswered(path);
    return answer;
  } catch (error) {
    if (isFinal(error)) setUnanswered(path);
    throw error;
  }
}

/** Any request. It is safe to repeat after a lost answer. @type {(method: string, path: string, body?: object) => Promise<any>} */
export async function request(method, path, body) {
  if (method === "POST") return post(path, body);
  try {
    return await send(method, path, body);
  } catch (error) {
    // It is gone already, perhaps because an earlier attempt went through.
    if (method === "DELETE" && hasErrorCode(error, "not_found")) return null;
    throw error;
  }
}

/**
 * POST something that can be edited with PATCH. If the player changed it after a lost answer, the earlier request
 * is finished first and its result is edited, so that there is only one.
 * @type {(path: string, body: object) => Promise<any>}
 */
export async function create(path, body) {
  const earlier = lastUnanswered(path);
  if (!earlier || unansweredKey(path, body)) return post(path, body);
  let id;
  try {
    ({ id } = await send("POST", path, earlier.body, earlier.key));
    const edited = await send("PATCH", `${path}/${id}`, body);
    setUnanswered(path);
    return edited;
  } catch (error) {
    // If only the edit was refused, the earlier request is kept for the next try.
    if (id ? !hasErrorCode(error, "not_found") : !isFinal(error)) throw error;
    return post(path, body);
  }
}

/**
 * For a POST that is already idempotent. With a key, the server would store its response for a day.
 * @type {(path: string, body: object) => Promise<any>}
 */
export const postWithoutKey = (path, body) => send("POST", path, body);

/**
 * A POST that spends something. Its idempotency key is stored until a response arrives, whatever screen or tab the
 * player goes to, so pressing the button again retries the same purchase instead of making a second one.
 * @type {(path: string, body: object) => Promise<any>}
 */
export async function postPurchase(path, body) {
  const name = `unanswered ${path} ${JSON.stringify(body)}`;
  const key = readStored(name) ?? randomKey();
  writeStored(name, key);
  try {
    const answer = await send("POST", path, body, key);
    writeStored(name, null);
    return answer;
  } catch (error) {
    if (isFinal(error)) writeStored(name, null);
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
