/** Which leaderboard is shown: a season's, or the lifetime one. */
/** @import { Season } from "../core/types.js" */
import { serverNow } from "../core/api.js";
import { h } from "../core/dom.js";
import { go, reloadScreen } from "../core/router.js";
import { words } from "../i18n/seasons.js";
import { dropdown } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";

const LIFETIME = "all";
const MAX_WAIT_MS = 86_400_000; // a timer cannot hold a month
const SLACK_MS = 1000; // the server's time is known to the second

/** The one that the address names, or else the running one. @type {(seasons: Season[], query: URLSearchParams) => Season | undefined} */
export function chosenSeason(seasons, query) {
  const wanted = query.get("season");
  return seasons.find(({ id, status }) => (wanted ? String(id) === wanted : status === "running"));
}

/** The address of a leaderboard. @type {(seasons: Season[], season: Season | undefined, mode: string) => string} */
export const tablePath = (seasons, season, mode) =>
  `/leaders/${mode}${seasons.length ? `?season=${season?.id ?? LIFETIME}` : ""}`;

/** Nothing on a site with no seasons. @type {(seasons: Season[], chosen: Season | undefined, mode: string) => HTMLElement | null} */
export function seasonPicker(seasons, chosen, mode) {
  if (!seasons.length) return null;
  /** @type {[string, string][]} */
  const options = seasons.map(({ id, name, status }) => [String(id), `${name} (${words.statuses[status]})`]);
  const picker = dropdown(words.table, [[LIFETIME, words.lifetime], ...options], String(chosen?.id ?? LIFETIME), (id) =>
    go(`/leaders/${mode}?season=${id}`),
  );
  const next = seasons.filter(({ status }) => status === "announced").at(-1);
  if (!next || chosen) return picker;
  const link = h("a", { href: `#${tablePath(seasons, next, mode)}` }, h("bdi", "", next.name));
  const line = h("p", "quiet", `${words.next} `, link, ". ", countdown(next.starts_at, words.startsIn));
  return h("div", "stack", picker, line);
}

/** Draw the screen again when a season starts or ends. @type {(seasons: Season[], signal: AbortSignal) => void} */
export function reloadAtNextChange(seasons, signal) {
  const times = seasons.flatMap(({ status, starts_at, ends_at }) =>
    status === "announced" ? [starts_at] : status === "running" ? [ends_at] : [],
  );
  const wait = Math.min(...times.map(Date.parse)) - serverNow();
  if (wait > MAX_WAIT_MS || signal.aborted) return;
  const timer = setTimeout(reloadScreen, Math.max(wait, 0) + SLACK_MS);
  signal.addEventListener("abort", () => clearTimeout(timer));
}
