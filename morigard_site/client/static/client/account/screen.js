/** @import { Mode, PlayerRecord } from "../core/types.js" */
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { endSession, eraseAccount, refreshSession, session } from "../core/session.js";
import { words } from "../i18n/account.js";
import { common } from "../i18n/common.js";
import { button, heading, linkButton, panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { form } from "../ui/form.js";
import { legalLinks } from "../ui/legal.js";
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

/** @param {boolean} guest */
function askToErase(guest) {
  openDialog(
    words.eraseAsk,
    "",
    h("p", "", words.eraseMeans),
    form([!guest && passwordField()], words.eraseForGood, eraseAccount, "danger"),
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
        !guest && button(words.logOut, endSession),
        button(words.export, async () => saveJson("morigard-account.json", await get("/me/export"))),
        button(words.erase, () => askToErase(guest), "danger"),
      ),
      legalLinks(),
    ),
  );
}
