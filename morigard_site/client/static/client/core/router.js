/** @import { ScreenContext } from "./client-types.js" */

import { common } from "../i18n/common.js";
import { errorScreen } from "../ui/error-screen.js";
import { announcePlayer } from "../ui/sign-in-screen.js";
import { ApiError, hasErrorCode, tokenEvents } from "./api.js";
import { asset, fill, h } from "./dom.js";
import { returningHere } from "./return-address.js";
import { beginAsGuest, refreshSession, session, sessionEnding, signedIn, signInNeeded } from "./session.js";
import { updateTitle } from "./title.js";

/** @typedef {keyof typeof common.belongings} Belonging */

/**
 * @typedef {object} Route
 * @property {() => Promise<{screen: (context: ScreenContext) => Promise<HTMLElement>}>} load
 * @property {string} style Its stylesheet.
 * @property {boolean} [anonymous] Needs no player.
 * @property {boolean} [personal] With `anonymous`: it shows more to one who is signed in.
 * @property {boolean} [needsId] Not found unless the address has a second part.
 * @property {Belonging} [shows] What the address names, if it has an id and only one player can see that.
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

/** A newcomer becomes a guest, unless the address names what a new guest could not have. @param {Belonging} [belonging] */
async function admit(belonging) {
  if (!signedIn() && (belonging || sessionEnding())) throw signInNeeded();
  await beginAsGuest();
  if (belonging === "payment" && session.me?.is_guest) throw signInNeeded(); // a guest cannot pay
}

/** Load the player if there is one, and make no guest. A token that has ended leaves a visitor. */
async function admitVisitor() {
  if (signedIn() && !session.me)
    await refreshSession().catch((error) => {
      if (signedIn()) throw error;
    });
}

/** @type {(main: HTMLElement, routes: Record<string, Route>) => void} */
export function startRouter(main, routes) {
  let current = new AbortController();
  /** Whose data the screen shows: a player's id, "" for nobody's, or null until that is known. @type {string | null} */
  let shownFor = null;
  let [anonymous, personal] = [false, false];
  /** The log-in form's address with the way back, while the screen asks the player to log in. */
  let loginAddress = "";
  let showsBan = false;

  /** @param {Event} [navigation] @param {ApiError} [ban] Shown in place of the screen. */
  async function show(navigation, ban) {
    // The masthead's link does not say where to return.
    if (loginAddress && location.hash === "#/login") history.replaceState(null, "", `#${loginAddress}`);
    current.abort();
    current = new AbortController();
    const { signal } = current;
    const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
    const [route, id = ""] = path.split("/");
    const query = new URLSearchParams(search);
    const found = Object.hasOwn(routes, route) && (id || !routes[route].needsId) ? routes[route] : null;
    const belonging = found?.shows && (id || query.get(found.shows)) ? found.shows : undefined;
    [shownFor, anonymous, loginAddress] = [null, Boolean(found?.anonymous), ""];
    personal = Boolean(found?.personal);
    showsBan = Boolean(ban);
    main.ariaBusy = "true";
    let content;
    try {
      if (ban) throw ban;
      if (!found) throw new ApiError({ status: 404, code: "not_found", detail: common.noSuchPage });
      const admitting = anonymous ? personal && admitVisitor() : admit(belonging);
      const [{ screen }] = await Promise.all([found.load(), loadStyle(found.style), admitting]);
      if (signal.aborted) return;
      shownFor = session.me?.id ?? "";
      content = await screen({ route, id, query, signal });
    } catch (error) {
      if (signal.aborted) return;
      if (hasErrorCode(error, "unauthenticated")) loginAddress = returningHere("/login");
      // If another tab has just removed the token, `session.me` is still set. A request to log in is nobody's screen.
      shownFor = loginAddress ? "" : (session.me?.id ?? "");
      const banned = ban && (await import("../account/banned.js").catch(() => null));
      content = banned ? banned.banScreen(ban.problem, signal) : errorScreen(error, belonging);
    }
    if (signal.aborted) return;
    fill(main, content);
    main.ariaBusy = null;
    updateTitle();
    scrollTo(0, 0);
    if (navigation) main.focus({ preventScroll: true });
  }

  /** @param {{elsewhere: boolean}} change */
  function followPlayer({ elsewhere }) {
    if (showsBan) return reloadScreen();
    if (!anonymous && shownFor === null) return;
    // After an expiry the screen stays, with any unsaved work: the player may log in again in another tab.
    const follows = !anonymous || (personal && elsewhere);
    const outdated = follows && shownFor !== (session.me?.id ?? "") && sessionEnding() !== "expired";
    if (outdated) reloadScreen();
    // A tab's own sign-in form says what it did, and an outdated screen is replaced by one that says why.
    if (session.me ? elsewhere && (outdated || !session.me.is_guest) : !outdated) announcePlayer();
  }

  session.changes.addEventListener("switch", (event) => followPlayer(/** @type {CustomEvent} */ (event).detail));
  tokenEvents.addEventListener("banned", (event) => {
    if ((!anonymous || personal) && !showsBan) show(undefined, new ApiError(/** @type {CustomEvent} */ (event).detail));
  });
  addEventListener("hashchange", show);
  show();
}
