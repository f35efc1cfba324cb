/** @import { Match } from "../core/types.js" */
import { get, Refusal } from "../core/api.js";
import { listen } from "../core/events.js";

const POLL_MS = { streaming: 15_000, alone: 3000 };

/**
 * Keep up with a match: by event, and by a slow poll in case an event is lost. Each newer version is reported once.
 * @param {Match} match
 * @param {{onChange: (match: Match) => void, onReach?: (reachable: boolean) => void,
 *   onRefusal: (refusal: Refusal) => void}} listener A refusal ends the following.
 * @param {AbortSignal} until
 */
export function follow({ id, version }, { onChange, onReach, onRefusal }, until) {
  const refused = new AbortController();
  const signal = AbortSignal.any([until, refused.signal]);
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
    if (!signal.aborted) timer = setTimeout(refresh, streaming ? POLL_MS.streaming : POLL_MS.alone);
  }

  async function refresh() {
    try {
      accept(await get(`/matches/${id}`));
      onReach?.(true);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.uncertain || error.code === "rate_limited") onReach?.(false);
      else {
        refused.abort();
        onRefusal(error);
      }
    } finally {
      poll();
    }
  }

  listen(
    {
      onMatch: (changed, latest) => changed === id && latest > version && refresh(),
      onLink(up) {
        if (up === streaming || signal.aborted) return;
        streaming = up;
        if (up) onReach?.(true);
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
