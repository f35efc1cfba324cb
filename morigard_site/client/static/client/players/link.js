/** @import { Player } from "../core/types.js" */
import { h } from "../core/dom.js";

/** @param {string} username */
export const profilePath = (username) => `/player/${encodeURIComponent(username)}`;

/** A name that leads to its profile. A banned or erased player has none. @type {(player: Player, shown?: string) => HTMLElement} */
export const playerLink = ({ username }, shown = username) =>
  h(
    "bdi",
    "",
    /^(hidden|erased)-[0-9a-f]{12}$/.test(username) ? shown : h("a", { href: `#${profilePath(username)}` }, shown),
  );
