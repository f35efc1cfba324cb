/** @import { Match } from "../core/types.js" */
import { ApiError, get } from "../core/api.js";
import { listen } from "../core/events.js";

const POLL_MS = { streaming: 15_000, disconnected: 3000 };

/**
 * Watch a match through events, with a slow poll in case one is lost. Each newer version is reported once.
 * @param {Match} match
 * @param {{onChange: (match: Match) => void, onReachable?: (reachable: boolean) => void,
 *   onError: (error: ApiError) => void}} listener Watching stops after `onError`.
 * @param {AbortSignal} until
 */
export function follow({ id, version }, { onChange, onReachable, onError }, until) {
  const stopped = new AbortController();
  const signal = AbortSignal.any([until, stopped.signal]);
  let streaming = false;
  let timer = 0;

  /** @param {Match} match */
  function accept(match) {
    if (match.version <= version || signal.aborted) return;
    version = match.version;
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
      if (error.uncertain || error.code === "rate_limited") onReachable?.(false);
      else {
        stopped.abort();
        onError(error);
      }
    } finally {
      poll();
    }
  }

  listen(
    {
      onMatch: (changed, latest) => changed === id && latest > version && refresh(),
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
  return { accept, refresh };
}
