/** @import { NewReport, Player } from "../core/types.js" */
import { post } from "../core/api.js";
import { find, h } from "../core/dom.js";
import { words } from "../i18n/report.js";
import { shortName } from "../match/names.js";
import { button, dropdown } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { field, form } from "../ui/form.js";
import { notify } from "../ui/notices.js";

const MAX_TEXT_LENGTH = 500;

/** @type {(player: Player, matchId?: string) => HTMLButtonElement} */
export function reportButton(player, matchId) {
  let reason = "";
  /** @type {HTMLDialogElement} */
  let dialog;
  /** Kept until the report is sent, so that closing the dialog by mistake loses nothing. @type {HTMLElement | null} */
  let draft = null;

  /** @param {Record<string, string>} values */
  async function send({ text }) {
    const body = /** @type {NewReport} */ ({ player: player.id, reason, text, match: matchId ?? null });
    await post("/reports", body);
    draft = null;
    dialog.close();
    notify(words.sent);
  }

  function newForm() {
    const reasons = dropdown(words.reason, [["", words.choose], ...Object.entries(words.reasons)], "", (chosen) => {
      reason = chosen;
    });
    find(reasons, "select")?.toggleAttribute("required");
    const text = field(words.text, "text", { required: false, maxlength: MAX_TEXT_LENGTH, rows: 3 }, words.optional);
    return form([reasons, text, matchId && h("small", "", words.withMatch)], words.send, send);
  }

  function open() {
    draft ??= newForm();
    dialog = openDialog(words.title(shortName(player.username)), "", h("p", "", words.unseen), draft);
  }
  return button(words.report, open, matchId ? "small" : "");
}
