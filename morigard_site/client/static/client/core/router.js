/** @import { Visit } from "./client-types.js" */

import { failure } from "../ui/failure.js";
import { say } from "../words/common.js";
import { Refusal } from "./api.js";
import { asset, fill, find, h } from "./dom.js";
import { ensurePlayer } from "./session.js";

/**
 * @typedef {object} Route
 * @property {() => Promise<{screen: (visit: Visit) => Promise<HTMLElement>}>} load
 * @property {string} style Its stylesheet.
 * @property {boolean} [open] Needs no player.
 * @property {boolean} [byId] Means nothing without the address's second part.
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

/** Show the current address afresh. */
export const revisit = () => void dispatchEvent(new HashChangeEvent("hashchange"));

/** @type {(path: string, options?: {replace?: boolean}) => void} */
export function go(path, { replace = false } = {}) {
  if (location.hash === `#${path}`) revisit();
  else if (replace) location.replace(`#${path}`);
  else location.hash = path;
}

/** @type {(main: HTMLElement, routes: Record<string, Route>) => void} */
export function startRouter(main, routes) {
  let leaving = new AbortController();

  /** @param {Event} [navigation] */
  async function show(navigation) {
    leaving.abort();
    leaving = new AbortController();
    const { signal } = leaving;
    const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
    const [route, id = ""] = path.split("/");
    main.ariaBusy = "true";
    let content;
    try {
      if (!Object.hasOwn(routes, route) || (routes[route].byId && !id))
        throw new Refusal({ status: 404, code: "not_found", detail: "" });
      const { load, style, open } = routes[route];
      const [{ screen }] = await Promise.all([load(), loadStyle(style), open || ensurePlayer()]);
      if (signal.aborted) return;
      content = await screen({ route, id, query: new URLSearchParams(search), signal });
    } catch (error) {
      content = failure(error);
    }
    if (signal.aborted) return;
    fill(main, content);
    main.ariaBusy = null;
    document.title = [...new Set([find(main, "h1")?.textContent, say.morigard])].filter(Boolean).join(" · ");
    scrollTo(0, 0);
    if (navigation) main.focus({ preventScroll: true });
  }

  addEventListener("hashchange", show);
  show();
}
