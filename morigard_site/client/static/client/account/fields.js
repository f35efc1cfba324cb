/** @import { Session } from "../core/types.js" */
import { go } from "../core/router.js";
import { beginSession } from "../core/session.js";
import { words } from "../i18n/account.js";
import { field } from "../ui/form.js";

export const nameField = (hint = "") =>
  field(words.name, "username", { autocomplete: "username", autocapitalize: "none" }, hint);

export const passwordField = (label = words.password) =>
  field(label, "password", { type: "password", autocomplete: "current-password" });

export const newPasswordField = (label = words.newPassword, name = "password") =>
  field(label, name, { type: "password", autocomplete: "new-password" }, words.passwordHint);

/** @param {import("../core/dom.js").Attributes} attributes */
export const emailField = (attributes, hint = "") =>
  field(words.email, "email", { type: "email", autocomplete: "email", ...attributes }, hint);

/** Begin the session, and go where the player was heading. @type {(answer: Session, query: URLSearchParams) => Promise<void>} */
export async function finishLogin(answer, query) {
  await beginSession(answer);
  go(query.get("next") || "/play", { replace: true });
}
