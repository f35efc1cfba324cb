/** @import { Mode, Profile } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
import { get } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { number } from "../core/language.js";
import { session } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/players.js";
import { shortName } from "../match/names.js";
import { button, dataTable, linkButton, panel } from "../ui/controls.js";
import { blockButton, isBlocked, unblockButton } from "./blocks.js";
import { openChallengeForm } from "./challenge-form.js";
import { statistics } from "./figures.js";
import { reportButton } from "./report.js";

/** @param {Profile} profile */
async function actions(profile) {
  if (profile.id === session.me?.id) return [h("p", "quiet", words.thisIsYou), linkButton(common.account, "/account")];
  const challenge = button(words.challenge, () => openChallengeForm(profile.username), "primary");
  if (!session.me) return [challenge];
  if (await isBlocked(profile)) return [h("p", "quiet", words.blocked), unblockButton(profile), reportButton(profile)];
  return [challenge, blockButton(profile), reportButton(profile)];
}

/** @param {Profile} profile */
function ratedDuels({ record }) {
  const rows = Object.entries(record.modes).flatMap(([mode, { rank, wins, draws, losses }]) => {
    if (!rank) return [];
    const cells = [common.modes[/** @type {Mode} */ (mode)], number(rank), `${wins} – ${draws} – ${losses}`];
    return [h("tr", "", ...cells.map((cell) => h("td", "", cell)))];
  });
  if (!rows.length) return h("p", "quiet", words.noDuels);
  return dataTable(words.ratingColumns, h("tbody", "", rows));
}

/** @param {Profile} profile */
function badgeList({ badges: { seasons, sets } }) {
  /** @type {(kind: string, symbol: string, title: string | HTMLElement, detail: string) => HTMLElement} */
  const badge = (kind, symbol, title, detail) =>
    h("li", kind, icon(symbol), h("div", "", h("strong", "", title), h("small", "", detail)));
  const all = [
    ...seasons.map(({ season, name, mode, place }) =>
      badge(
        `place-${place}`,
        "leaders",
        h("a", { href: `#/leaders/${mode}?season=${season}` }, name),
        `${words.place(place)} · ${common.modes[mode]}`,
      ),
    ),
    ...sets.map(({ name }) => badge("", "album", name, words.setComplete)),
  ];
  return all.length ? h("ul", "badges", all) : h("p", "quiet", words.noBadges);
}

/** @param {ScreenContext} context */
export async function screen({ id }) {
  /** @type {Profile} */
  const profile = await get(`/players/${id}`);
  return h(
    "div",
    "page slim profile",
    h("header", "heading", h("h1", "", h("bdi", "", shortName(profile.username)))),
    h("div", "row", await actions(profile)),
    statistics(profile.record),
    panel(words.ratedDuels, ratedDuels(profile)),
    panel(words.badges, badgeList(profile)),
  );
}
