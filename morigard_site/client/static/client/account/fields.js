import { go } from "../core/router.js";
import { words } from "../i18n/account.js";
import { field } from "../ui/form.js";
import { notify } from "../ui/notices.js";

/** @param {string} hint */
export const nameField = (hint) =>
  field(words.name, "username", { autocomplete: "username", autocapitalize: "none" }, hint);

export const passwordField = (label = words.password) =>
  field(label, "password", { type: "password", autocomplete: "current-password" });

export const newPasswordField = (label = words.newPassword, name = "password") =>
  field(label, name, { type: "password", autocomplete: "new-password" }, words.passwordHint);

/** @param {import("../core/dom.js").Attributes} attributes */
export const emailField = (attributes, hint = "") =>
  field(words.email, "email", { type: "email", autocomplete: "email", ...attributes }, hint);

/** Say what happened, and go where the player was heading. @type {(message: string, query: URLSearchParams) => void} */
export function finishLogin(message, query) {
  go(query.get("next") || "/play", { replace: true });
  notify(message);
}
