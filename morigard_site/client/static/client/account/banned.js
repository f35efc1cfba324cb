/** What a banned player is told. The stored token is kept: it opens their data, and is a guest's only way back. */
/** @import { Problem } from "../core/types.js" */
import { ApiError, get, hasErrorCode, requestWithToken, serverNow } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateTime } from "../core/language.js";
import { returningHere } from "../core/return-address.js";
import { reloadScreen } from "../core/router.js";
import { endSession, eraseAccount, refreshQuietly } from "../core/session.js";
import { writeStored } from "../core/storage.js";
import { words as account } from "../i18n/account.js";
import { words } from "../i18n/ban.js";
import { common } from "../i18n/common.js";
import { supportContact } from "../ui/contact.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { form } from "../ui/form.js";
import { clearError, errorMessage, notify } from "../ui/notices.js";
import { saveJson } from "../ui/sharing.js";
import { passwordField } from "./fields.js";

/** @typedef {Omit<Problem, "title">} Ban */

const EXPORT_FILE = "morigard-account.json";
const CHECK_MS = 60_000;
const CHECK_WHEN_DUE_MS = 3000;

/** @type {(ban: Ban) => import("../core/dom.js").Child[]} */
const facts = ({ reason, ends_at, contact, is_guest }) => [
  reason && h("p", "", words.reason, h("strong", "", h("bdi", "", reason))),
  h(
    "p",
    "",
    ends_at ? `${words.until(dateTime(ends_at))} ${is_guest ? words.keptForGuest : words.kept}` : words.forGood,
  ),
  h("p", "", words.mistake, contact && h("br"), supportContact(contact)),
  h("p", "quiet", words.yourData),
];

/** Shown in place of any screen that needs the player, until the ban ends. @type {(ban: Ban, signal: AbortSignal) => HTMLElement} */
export function banScreen(ban, signal) {
  const guest = ban.is_guest;
  clearError();
  watch(ban, signal);

  function askToErase() {
    const noPassword = h("a", { href: "#/login" }, words.noPassword);
    const confirmation = form([!guest && passwordField()], account.eraseForGood, eraseAccount, "danger");
    openDialog(account.eraseAsk, "", h("p", "", account.eraseMeans), confirmation, !guest && noPassword);
  }

  return h(
    "section",
    "panel narrow centred",
    h("h1", "", words.title),
    ...facts(ban),
    h(
      "div",
      "row",
      button(account.export, async () => saveJson(EXPORT_FILE, await get("/me/export"))),
      button(account.erase, askToErase, "danger"),
    ),
    h(
      "div",
      "row",
      guest ? linkButton(common.useOtherAccount, returningHere("/login")) : button(account.logOut, endSession),
    ),
  );
}

/** Load the screen again once the ban has ended or changed. @type {(ban: Ban, signal: AbortSignal) => void} */
function watch(ban, signal) {
  if (signal.aborted) return;
  const left = ban.ends_at ? Date.parse(ban.ends_at) - serverNow() : Infinity;
  const timer = setTimeout(check, Math.min(Math.max(left, CHECK_WHEN_DUE_MS), CHECK_MS));
  signal.addEventListener("abort", () => clearTimeout(timer));

  async function check() {
    const error = await get("/me").catch((refusal) => refusal);
    if (error instanceof ApiError && (error.uncertain || error.problem.detail === ban.detail))
      return watch(ban, signal);
    if (!(error instanceof ApiError)) await refreshQuietly();
    if (!signal.aborted) reloadScreen();
  }
}

/** For a log-in to a banned account. Whoever is signed in stays so. @param {Ban} ban */
export function showBan(ban) {
  // A notice would be behind the dialog.
  const problem = h("p", { class: "problem", role: "alert" });

  /** @type {(act: () => Promise<void>) => () => Promise<void>} */
  const reporting = (act) => async () => {
    problem.textContent = "";
    await act().catch((error) => {
      problem.textContent = hasErrorCode(error, "unauthenticated") ? words.logInAgain : errorMessage(error);
    });
  };

  /** @type {(method: string, path: string) => Promise<any>} */
  const send = (method, path) => requestWithToken(ban.data_token ?? "", method, path);

  async function erase() {
    if (!(await confirmed(account.eraseAsk, account.eraseMeans, account.eraseForGood))) return;
    await send("DELETE", "/me");
    writeStored("erasing", Date.now()); // the stored token may be this account's too
    dialog.close();
    notify(common.endings.erased.title);
  }

  const dialog = openDialog(
    words.title,
    "centred",
    ...facts(ban),
    problem,
    h(
      "div",
      "row",
      button(
        account.export,
        reporting(async () => saveJson(EXPORT_FILE, await send("GET", "/me/export"))),
      ),
      button(account.erase, reporting(erase), "danger"),
    ),
  );
}

/** Asks, if leaving would lose a guest who could otherwise come back. @param {Ban} ban */
export const mayLeaveBanned = async ({ ends_at, is_guest }) =>
  !(ends_at && is_guest) || confirmed(account.leaveAsk, words.guestIsLost, account.leaveGuest);
