/** A season's time, format and prizes, and the player's progress towards a prize. */
/** @import { CardSet, Leader, Season } from "../core/types.js" */
import { h, icon } from "../core/dom.js";
import { dateTime } from "../core/language.js";
import { returningHere } from "../core/return-address.js";
import { session } from "../core/session.js";
import { formatRules } from "../hands/format.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/seasons.js";
import { linkButton, panel } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";

/** @type {(gift: {coins: number, boosters: number}, setName?: string) => string} */
function describePrize({ coins, boosters }, setName) {
  const sealed = boosters > 0 && words.boosters(boosters) + (setName ? ` (${setName})` : "");
  return [coins > 0 && common.coins(coins), sealed].filter(Boolean).join(" + ") || words.badgeOnly;
}

/** @type {(season: Season, mode: string) => Season["prizes"]} */
const prizesIn = ({ prizes }, mode) =>
  prizes.filter((prize) => (prize.mode ?? mode) === mode).sort((one, other) => one.first_place - other.first_place);

/** @param {Season} season */
function timeLine({ status, starts_at, ends_at }) {
  if (status === "closing" || status === "finished") return h("p", "", words[status]);
  const left = status === "running" ? countdown(ends_at, words.endsIn) : countdown(starts_at, words.startsIn);
  return h("p", "season-time", icon("clock"), left);
}

/** @type {(season: Season, own: Leader | undefined) => HTMLElement | null} */
function ownProgress({ status, opponents_needed: needed }, own) {
  if (own?.prize) {
    const won = words.won(own.prize.place, describePrize(own.prize));
    return h("div", "row start own-part", h("b", "", won), linkButton(words.toInbox, "/inbox", "small"));
  }
  if (status === "announced" || status === "finished") return null;
  if (!session.me || session.me.is_guest) {
    const signUp = h("a", { href: `#${returningHere("/signup")}` }, words.guest);
    return status === "running" ? h("p", "own-part", signUp) : null;
  }
  const met = own?.opponents ?? 0;
  if (met >= needed) return h("p", "own-part", icon("check"), words.qualified);
  return h("label", "stack own-part", words.progress(met, needed), h("progress", { value: met, max: needed }));
}

/** `own` is the player's row in this mode. @type {(season: Season, mode: string, sets: CardSet[], own?: Leader) => HTMLElement} */
export function seasonPanel(season, mode, sets, own) {
  const prizes = prizesIn(season, mode);
  const { format } = season;
  const hasFormat = mode === "extended" && (format.sets.length > 0 || format.budget !== null);
  /** @param {string | null} code */
  const setName = (code) => (sets.length > 1 ? sets.find((set) => set.code === code)?.name : undefined);
  const rows = prizes.map((prize) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, words.places(prize.first_place, prize.last_place)),
      h("td", "", describePrize(prize, setName(prize.set))),
    ),
  );
  const element = panel(
    season.name,
    h("p", "quiet small-print", `${dateTime(season.starts_at)} – ${dateTime(season.ends_at)}`),
    timeLine(season),
    hasFormat && formatRules({ season_name: season.name, ...format }, sets),
    prizes.length
      ? [
          ownProgress(season, own),
          h(
            "details",
            { open: season.status === "announced" || season.status === "running" },
            h("summary", "", words.prizes),
            h("table", "", h("tbody", "", rows)),
            h("p", "quiet small-print", words.rules(season.opponents_needed)),
          ),
        ]
      : season.prizes.length > 0 && h("p", "quiet", words.noPrizes),
  );
  element.classList.add("season");
  return element;
}

/** Under a name in a season's table: the prize that was won, or how far the player is from qualifying. @type {(season: Season, mode: string, leader: Leader) => HTMLElement | null} */
export function seasonNote(season, mode, { prize, opponents = 0 }) {
  if (prize) return h("small", "season-note won", `${words.places(prize.place, prize.place)}: ${describePrize(prize)}`);
  if (opponents >= season.opponents_needed || !prizesIn(season, mode).length) return null;
  return h("small", "season-note quiet", words.short(opponents, season.opponents_needed));
}

/** What an empty table says, unless the season is running. @param {Season} [season] */
export const emptyTableNote = (season) =>
  season && season.status !== "running" ? (season.status === "announced" ? words.notBegun : words.nobody) : null;
