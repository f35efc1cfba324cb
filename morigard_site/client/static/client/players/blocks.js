/** @import { Block, Player } from "../core/types.js" */
import { get, post, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { reloadScreen } from "../core/router.js";
import { words } from "../i18n/players.js";
import { shortName } from "../match/names.js";
import { button, pagedTable, panel } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { notify } from "../ui/notices.js";
import { playerLink } from "./link.js";

/** @param {Player} player */
export const isBlocked = async ({ id }) => (await get(`/blocks?player=${id}`)).results.length > 0;

/** @type {(player: Player, afterwards?: () => void, kind?: string) => HTMLElement} */
export function blockButton({ id, username }, afterwards = reloadScreen, kind = "") {
  async function block() {
    if (!(await confirmed(words.blockAsk(shortName(username)), words.blockMeans, words.block))) return;
    await post("/blocks", { username: id }); // the name may have changed since the screen was drawn
    afterwards();
  }
  return button(words.block, block, kind);
}

/** @param {Player} player */
export function unblockButton({ id }, kind = "") {
  async function unblock() {
    await request("DELETE", `/blocks/${id}`);
    notify(words.unblocked);
    reloadScreen();
  }
  return button(words.unblock, unblock, kind);
}

/** Null while the player has blocked nobody. */
export async function blocksPanel() {
  /** @param {Block} block */
  const row = ({ player }) =>
    h(
      "tr",
      "",
      h("td", "", playerLink(player, shortName(player.username))),
      h("td", "", unblockButton(player, "small")),
    );
  const table = await pagedTable("/blocks", words.blockColumns, row, "");
  return table.querySelector("table") && panel(words.blockedPlayers, table);
}
