import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { endSession, eraseAccount, refreshSession, session } from "../core/session.js";
import { words } from "../i18n/account.js";
import { common } from "../i18n/common.js";
import { blocksPanel } from "../players/blocks.js";
import { statistics } from "../players/figures.js";
import { confirmedForm, loadWaysIn } from "../sign-in/confirming.js";
import { button, heading, linkButton, panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { form } from "../ui/form.js";
import { legalLinks } from "../ui/legal.js";
import { saveJson } from "../ui/sharing.js";
import { namePanel } from "./name.js";
import { securityPanels } from "./security.js";

/** @param {import("../sign-in/confirming.js").WaysIn | null} ways Null for a guest. */
function askToErase(ways) {
  openDialog(
    words.eraseAsk,
    "",
    h("p", "", words.eraseMeans),
    ways
      ? confirmedForm(ways, (password) => [password()], words.eraseForGood, eraseAccount, "danger")
      : form([], words.eraseForGood, eraseAccount, "danger"),
  );
}

export async function screen() {
  const [record, blocks] = await Promise.all([get("/me/record"), blocksPanel(), refreshSession()]);
  const guest = session.me?.is_guest ?? true;
  const ways = guest ? null : await loadWaysIn();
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
    !guest && (await namePanel()),
    ways && h("div", "columns", await securityPanels(ways)),
    blocks,
    panel(
      words.yourData,
      h(
        "div",
        "row start",
        !guest && button(words.logOut, endSession),
        button(words.export, async () => saveJson("morigard-account.json", await get("/me/export"))),
        button(words.erase, () => askToErase(ways), "danger"),
      ),
      legalLinks(),
    ),
  );
}
