/** A registered player's password, address and devices. */
/** @import { Token } from "../core/types.js" */
import { get, post, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateTime } from "../core/language.js";
import { reloadScreen } from "../core/router.js";
import { words } from "../i18n/account.js";
import { button, pagedTable, panel } from "../ui/controls.js";
import { form } from "../ui/form.js";
import { notify } from "../ui/notices.js";
import { emailField, newPasswordField, passwordField } from "./fields.js";

/** @type {(path: string, done: string) => (values: object) => Promise<void>} */
const change = (path, done) => async (values) => {
  await post(path, values);
  notify(done);
  reloadScreen();
};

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

export async function securityPanels() {
  const [{ email }, devices] = await Promise.all([
    get("/me/email"),
    pagedTable("/me/tokens", words.deviceColumns, device, ""),
  ]);
  return [
    panel(
      words.password,
      form(
        [passwordField(words.currentPassword), newPasswordField(words.newPassword, "new_password")],
        words.changePassword,
        change("/me/password", words.passwordChanged),
        "",
      ),
      h("a", { href: "#/reset" }, words.forgot),
    ),
    panel(
      words.email,
      form(
        [emailField({ value: email, required: false }, words.emailHint), passwordField(words.currentPassword)],
        words.changeEmail,
        change("/me/email", words.emailChanged),
        "",
      ),
    ),
    panel(words.devices, devices),
  ];
}
