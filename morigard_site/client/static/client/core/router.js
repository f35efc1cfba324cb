/** @import { ScreenContext } from "./client-types.js" */

import { common } from "../i18n/common.js";
import { errorScreen } from "../ui/error-screen.js";
import { ApiError } from "./api.js";
import { asset, fill, find, h } from "./dom.js";
import { ensurePlayer } from "./session.js";

/**
 * @typedef {object} Route
 * @property {() => Promise<{screen: (context: ScreenContext) => Promise<HTMLElement>}>} load
 * @property {string} style Its stylesheet.
 * @property {boolean} [anonymous] Needs no player.
 * @property {boolean} [needsId] Not found unless the address has a second part.
 */

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** @param {string} name */
function loadStyle(name) {
  if (!styles.has(name)) {
    const href = asset(`styles/${name}.css`);
    styles.set(
      name,
      new Promise((onload, onerror) => document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }))),
    );
  }
  return styles.get(name);
}

/** Render the current screen again. */
export const reloadScreen = () => void dispatchEvent(new HashChangeEvent("hashchange"));

/** @type {(path: string, options?: {replace?: boolean}) => void} */
export function go(path, { replace = false } = {}) {
  if (location.hash === `#${path}`) reloadScreen();
  else if (replace) location.replace(`#${path}`);
  else location.hash = path;
}

/** @type {(main: HTMLElement, routes: Record<string, Route>) => void} */
export function startRouter(main, routes) {
  let current = new AbortController();

  /** @param {Event} [navigation] */
  async function show(navigation) {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
    const [route, id = ""] = path.split("/");
    main.ariaBusy = "true";
    let content;
    try {
      if (!Object.hasOwn(routes, route) || (routes[route].needsId && !id))
        throw new ApiError({ status: 404, code: "not_found", detail: "" });
      const { load, style, anonymous } = routes[route];
      const [{ screen }] = await Promise.all([load(), loadStyle(style), anonymous || ensurePlayer()]);
      if (signal.aborted) return;
      content = await screen({ route, id, query: new URLSearchParams(search), signal });
    } catch (error) {
      content = errorScreen(error);
    }
    if (signal.aborted) return;
    fill(main, content);
    main.ariaBusy = null;
    document.title = [...new Set([find(main, "h1")?.textContent, common.morigard])].filter(Boolean).join(" · ");
    scrollTo(0, 0);
    if (navigation) main.focus({ preventScroll: true });
  }

  addEventListener("hashchange", show);
  show();
}
