import { go } from "../core/router.js";
import { words } from "../i18n/lobby.js";
import { field, form } from "../ui/form.js";

/** Opens the invite whose code or link the player types. */
export const inviteForm = () =>
  form(
    [field(words.code, "code", { autocomplete: "off", autocapitalize: "characters" })],
    words.look,
    ({ code }) => go(`/join/${encodeURIComponent(code.trim().split("/join/").at(-1) ?? "")}`),
    "",
  );
