/** @import { Leader, OwnRanks } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
import { get } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { session } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/lobby.js";
import { playerLink } from "../players/link.js";
import { dataTable, heading, pagedTable, panel } from "../ui/controls.js";

/** @param {Leader} leader */
const isOwn = ({ player }) => player.id === session.me?.id;

/** @param {Leader} leader */
const row = (leader) =>
  h(
    "tr",
    isOwn(leader) ? "own" : "",
    h("td", `rank rank-${leader.rank}`, leader.rank, leader.rank <= 3 && icon("leaders")),
    h("td", "", playerLink(leader.player)),
    h("td", "", leader.rating),
  );

/** @param {ScreenContext} context */
export async function screen({ id }) {
  const mode = id === "extended" ? id : "basic";
  const query = `mode=${mode}`;
  /** @type {[HTMLElement, OwnRanks]} */
  const [table, { results: neighbours }] = await Promise.all([
    pagedTable(`/leaderboard?${query}`, words.leaderColumns, row, words.noLeaders),
    session.me ? get(`/leaderboard/me?${query}`) : { results: [] },
  ]);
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
            href: `#/leaders/${code}`,
            "aria-current": code === mode && "page",
          },
          name,
        ),
      ),
    ),
    farDown && panel(words.aroundYou, dataTable(words.leaderColumns, h("tbody", "", neighbours.map(row)))),
    farDown ? panel(words.theBest, table) : h("div", "panel", table),
  );
}
