/** @import { Leader, PlayerRecord } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
import { get } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { session } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/lobby.js";
import { playerLink } from "../players/link.js";
import { heading, pagedTable } from "../ui/controls.js";

/** @param {Leader} leader */
const row = ({ rank, player, rating }) =>
  h(
    "tr",
    player.id === session.me?.id ? "own" : "",
    h("td", `rank rank-${rank}`, rank, rank <= 3 && icon("leaders")),
    h("td", "", playerLink(player)),
    h("td", "", rating),
  );

/** @param {ScreenContext} context */
export async function screen({ id }) {
  const mode = id === "extended" ? id : "basic";
  /** @type {[HTMLElement, PlayerRecord]} */
  const [table, record] = await Promise.all([
    pagedTable(`/leaderboard?mode=${mode}`, words.leaderColumns, row, words.noLeaders),
    get("/me/record"),
  ]);
  const { rank, rating } = record.modes[mode];
  return h(
    "div",
    "page slim",
    heading(words.leaders, rank ? words.yourRank(rank, rating) : words.unranked),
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
    h("div", "panel", table),
  );
}
