/** @import { Mode, PlayerRecord } from "../core/types.js" */
import { get, post, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { endSession, refreshSession, session } from "../core/session.js";
import { writeStored } from "../core/storage.js";
import { words } from "../i18n/account.js";
import { common } from "../i18n/common.js";
import { button, heading, linkButton, panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { form } from "../ui/form.js";
import { legalLinks } from "../ui/legal.js";
import { notify } from "../ui/notices.js";
import { saveJson } from "../ui/sharing.js";
import { passwordField } from "./fields.js";
import { securityPanels } from "./security.js";

/** @param {PlayerRecord} record */
function statistics({ total, modes }) {
  /** @type {(value: string | number, label: string) => HTMLElement} */
  const statistic = (value, label) => h("div", "", h("dt", "", label), h("dd", "", value));
  const rating = (/** @type {Mode} */ mode) =>
    statistic(modes[mode].rank ? modes[mode].rating : "—", words.ratings[mode]);
  return h(
    "dl",
    "panel figures",
    statistic(total.wins, words.wins),
    statistic(total.draws, words.draws),
    statistic(total.losses, words.losses),
    rating("basic"),
    rating("extended"),
  );
}

async function logOut() {
  await post("/auth/logout");
  endSession();
  go("/");
}

/** @param {boolean} guest */
function askToErase(guest) {
  /** @param {Record<string, string>} values */
  async function erase(values) {
    await request("DELETE", "/me", values);
    writeStored("pledges", null);
    endSession();
    go("/");
    notify(words.erased);
  }
  openDialog(
    words.eraseAsk,
    "",
    h("p", "", words.eraseMeans),
    form([!guest && passwordField()], words.eraseForGood, erase, "danger"),
  );
}

export async function screen() {
  const [record] = await Promise.all([get("/me/record"), refreshSession()]);
  const guest = session.me?.is_guest ?? true;
  return h(
    "div",
    "page",
    heading(guest ? common.guest : (session.me?.username ?? "")),
    guest &&
      h(
        "div",
        "panel centred",
        h("p", "", words.guestRisk),
        h("div", "row", linkButton(common.signUp, "/signup", "primary"), linkButton(common.logIn, "/login")),
      ),
    statistics(record),
    !guest && h("div", "columns", await securityPanels()),
    panel(
      words.yourData,
      h(
        "div",
        "row start",
        !guest && button(words.logOut, logOut),
        button(words.export, async () => saveJson("morigard-account.json", await get("/me/export"))),
        button(words.erase, () => askToErase(guest), "danger"),
      ),
      legalLinks(),
    ),
  );
}
