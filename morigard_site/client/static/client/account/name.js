/** @import { OwnName } from "../core/types.js" */
import { ApiError, get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateTime } from "../core/language.js";
import { reloadScreen } from "../core/router.js";
import { words as accountWords } from "../i18n/account.js";
import { words } from "../i18n/players.js";
import { profilePath } from "../players/link.js";
import { button, linkButton, panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { field, form } from "../ui/form.js";
import { notify } from "../ui/notices.js";

/** Shows the refusal of a name under its field. @param {unknown} error */
function markName(error) {
  if (!(error instanceof ApiError && error.code === "name_taken")) throw error;
  throw new ApiError({ ...error.problem, errors: { username: [error.problem.detail] } });
}

/** @param {Record<string, string>} values */
async function rename({ username }) {
  /** @type {OwnName} */
  const renamed = await post("/me/username", { username }).catch(markName);
  reloadScreen();
  notify(words.renamed(renamed.username));
}

function askForName() {
  const name = field(
    words.newName,
    "username",
    { autofocus: true, autocomplete: "off", autocapitalize: "none" },
    accountWords.nameHint,
  );
  openDialog(words.rename, "", h("p", "", words.renameMeans), form([name], words.rename, rename));
}

/** A registered player's name, and the way to change it. */
export async function namePanel() {
  /** @type {OwnName} */
  const { username, next_change_at: next } = await get("/me/username");
  return panel(
    words.yourName,
    h("p", "quiet", next ? words.nextChange(dateTime(next)) : words.onceAMonth),
    h(
      "div",
      "row start",
      linkButton(words.yourProfile, profilePath(username)),
      !next && button(words.rename, askForName),
    ),
  );
}
