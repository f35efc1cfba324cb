/** @import { Match } from "../core/types.js" */
import { ApiError, get } from "../core/api.js";
import { listen } from "../core/events.js";
import { noteMatch } from "./current.js";

const POLL_MS = { streaming: 15_000, disconnected: 3000 };

/**
 * Watch a match through events, with a slow poll in case one is lost. Each newer version is reported once.
 * @param {Match} latest
 * @param {{onChange: (match: Match) => void, onReachable?: (reachable: boolean) => void,
 *   onError: (error: ApiError) => void}} listener Watching stops after `onError`.
 * @param {AbortSignal} until
 */
export function follow(latest, { onChange, onReachable, onError }, until) {
  const { id } = latest;
  const stopped = new AbortController();
  const signal = AbortSignal.any([until, stopped.signal]);
  let streaming = false;
  let timer = 0;

  /** @param {Match} match */
  function accept(match) {
    noteMatch(match);
    if (match.version <= latest.version || signal.aborted) return;
    latest = match;
    onChange(match);
  }

  function poll() {
    clearTimeout(timer);
    if (!signal.aborted) timer = setTimeout(refresh, streaming ? POLL_MS.streaming : POLL_MS.disconnected);
  }

  async function refresh() {
    try {
      accept(await get(`/matches/${id}`));
      onReachable?.(true);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.temporary) onReachable?.(false);
      else {
        stopped.abort();
        onError(error);
      }
    } finally {
      poll();
    }
  }

  /**
   * Wait for a request that changes the match. Its error is dropped if the match shows that the request is no longer
   * needed, as it does when only the answer was lost.
   * @type {(request: Promise<unknown>, isDone: (match: Match) => boolean) => Promise<void>}
   */
  async function settle(request, isDone) {
    try {
      await request;
    } catch (error) {
      if (!isDone(latest)) await refresh();
      if (!isDone(latest)) throw error;
    }
  }

  noteMatch(latest);
  listen(
    {
      onMatch: (changed, version) => changed === id && version > latest.version && refresh(),
      onConnection(up) {
        if (up === streaming || signal.aborted) return;
        streaming = up;
        if (up) onReachable?.(true);
        else refresh();
      },
    },
    signal,
  );
  poll();
  addEventListener("online", refresh, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { accept, refresh, settle };
}
