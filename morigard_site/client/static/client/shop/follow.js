/** @import { CardSet } from "../core/types.js" */
import { ApiError, serverNow } from "../core/api.js";
import { loadSets } from "../core/catalog.js";

const MAX_PAUSE_MS = 15_000;
const MIN_PAUSE_MS = 1000;

/** How long until the next change that is known beforehand. @param {CardSet[]} sets */
function nextPause(sets) {
  const times = sets
    .flatMap((set) => [set.sale_ends_at, !set.on_sale && set.on_sale_from])
    .filter((time) => typeof time === "string");
  return Math.max(MIN_PAUSE_MS, Math.min(MAX_PAUSE_MS, ...times.map((time) => Date.parse(time) - serverNow())));
}

/**
 * While the tab is in view, call `onChange` whenever a set is released, goes on sale or gets another price.
 * @type {(sets: CardSet[], onChange: (sets: CardSet[], before: CardSet[]) => Promise<void>, signal: AbortSignal) => void}
 */
export function followSets(sets, onChange, signal) {
  let timer = setTimeout(look, nextPause(sets));
  let looking = false;

  async function look() {
    if (looking || document.hidden || signal.aborted) return;
    clearTimeout(timer);
    looking = true;
    let pause = MAX_PAUSE_MS;
    try {
      const latest = await loadSets();
      if (!signal.aborted && JSON.stringify(latest) !== JSON.stringify(sets)) await onChange(latest, sets);
      sets = latest;
      pause = nextPause(sets);
    } catch (error) {
      // The old prices stay until the next look. They are safe, since a purchase names its price.
      if (!(error instanceof ApiError)) throw error;
    } finally {
      looking = false;
      timer = setTimeout(look, pause);
    }
  }

  document.addEventListener("visibilitychange", look, { signal });
}
