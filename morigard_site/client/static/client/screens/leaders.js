/** @import { CardSet, Leader, OwnRanks, Season } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
import { get, getAll } from "../core/api.js";
import { loadSets } from "../core/catalog.js";
import { h, icon } from "../core/dom.js";
import { session } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/lobby.js";
import { playerLink } from "../players/link.js";
import { chosenSeason, reloadAtNextChange, seasonPicker, tablePath } from "../seasons/choice.js";
import { emptyTableNote, seasonNote, seasonPanel } from "../seasons/panel.js";
import { dataTable, heading, pagedTable, panel } from "../ui/controls.js";

/** @param {Leader} leader */
const isOwn = ({ player }) => player.id === session.me?.id;

/** @type {(season: Season | undefined, mode: string) => (leader: Leader) => HTMLElement} */
const rowIn = (season, mode) => (leader) =>
  h(
    "tr",
    isOwn(leader) ? "own" : "",
    h("td", `rank rank-${leader.rank}`, leader.rank, leader.rank <= 3 && icon("leaders")),
    h("td", "", playerLink(leader.player), season && seasonNote(season, mode, leader)),
    h("td", "", leader.rating),
  );

/** @param {ScreenContext} context */
export async function screen({ id, query: address, signal }) {
  const mode = id === "extended" ? id : "basic";
  /** @type {Season[]} */
  const seasons = await getAll("/seasons");
  const season = chosenSeason(seasons, address);
  const query = `mode=${mode}${season ? `&season=${season.id}` : ""}`;
  const row = rowIn(season, mode);
  /** @type {[HTMLElement, OwnRanks, CardSet[]]} */
  const [table, { results: neighbours }, sets] = await Promise.all([
    pagedTable(`/leaderboard?${query}`, words.leaderColumns, row, emptyTableNote(season) ?? words.noLeaders),
    session.me ? get(`/leaderboard/me?${query}`) : { results: [] },
    season ? loadSets() : [],
  ]);
  reloadAtNextChange(seasons, signal);
  const own = neighbours.find(isOwn);
  // A player in the top ten sees their neighbours in the table itself.
  const farDown = own && !table.querySelector(".own:nth-child(-n + 10)");
  return h(
    "div",
    "page slim",
    heading(words.leaders, own ? words.yourRank(own.rank, own.rating) : words.unranked),
    h(
      "div",
      "row",
      Object.entries(common.modes).map(([code, name]) =>
        h(
          "a",
          {
            class: `button small ${code === mode ? "primary" : ""}`,
            href: `#${tablePath(seasons, season, code)}`,
            "aria-current": code === mode && "page",
          },
          name,
        ),
      ),
    ),
    seasonPicker(seasons, season, mode),
    season && seasonPanel(season, mode, sets, own),
    farDown && panel(words.aroundYou, dataTable(words.leaderColumns, h("tbody", "", neighbours.map(row)))),
    farDown ? panel(words.theBest, table) : h("div", "panel", table),
  );
}
