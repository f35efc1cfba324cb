/** A registered player's password, address, linked accounts and devices. */
/** @import { Token } from "../core/types.js" */
/** @import { WaysIn } from "../sign-in/confirming.js" */
import { get, post, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateTime } from "../core/language.js";
import { reloadScreen } from "../core/router.js";
import { words } from "../i18n/account.js";
import { confirmButtons, confirmedForm, forgetConfirmation, keptConfirmation } from "../sign-in/confirming.js";
import { linkedAccountsPanel } from "../sign-in/linking.js";
import { button, pagedTable, panel } from "../ui/controls.js";
import { notify } from "../ui/notices.js";
import { emailField, newPasswordField } from "./fields.js";

/** @param {object} values */
async function saveEmail(values) {
  await post("/me/email", values);
  notify(words.emailChanged);
  reloadScreen();
}

/** @param {Token} token */
function device({ id, last_used_at, current }) {
  async function end() {
    await request("DELETE", `/me/tokens/${id}`);
    notify(words.sessionEnded);
    reloadScreen();
  }
  return h(
    "tr",
    "",
    h("td", "", dateTime(last_used_at)),
    h("td", "", current ? words.thisDevice : button(words.endSession, end, "small")),
  );
}

/** @param {WaysIn} ways */
function passwordPanel(ways) {
  /** @param {object} values */
  async function save(values) {
    await post("/me/password", values);
    forgetConfirmation(); // a new password ends it
    notify(ways.has_password ? words.passwordChanged : words.passwordSet);
    reloadScreen();
  }
  return panel(
    words.password,
    !ways.has_password && h("p", "", words.noPassword),
    confirmedForm(
      ways,
      (password) => [password(words.currentPassword), newPasswordField(words.newPassword, "new_password")],
      ways.has_password ? words.changePassword : words.setPassword,
      save,
    ),
    ways.has_password && !keptConfirmation() && [h("a", { href: "#/reset" }, words.forgot), ...confirmButtons(ways)],
  );
}

/** @param {WaysIn} ways */
export async function securityPanels(ways) {
  const [{ email }, devices] = await Promise.all([
    get("/me/email"),
    pagedTable("/me/tokens", words.deviceColumns, device, ""),
  ]);
  return [
    passwordPanel(ways),
    panel(
      words.email,
      email && !ways.has_password && !keptConfirmation() && h("p", "", email),
      confirmedForm(
        ways,
        (password) => [emailField({ value: email, required: false }, words.emailHint), password(words.currentPassword)],
        words.changeEmail,
        saveEmail,
      ),
    ),
    linkedAccountsPanel(ways),
    panel(words.devices, devices),
  ];
}
