import { post, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { words } from "../i18n/match.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { form } from "../ui/form.js";
import { notify } from "../ui/notices.js";
import { linkToCopy } from "../ui/sharing.js";

/** @param {string} id The id of a finished match. */
export function shareButton(id) {
  async function share() {
    const { code } = await post(`/matches/${id}/share`);
    async function withdraw() {
      await request("DELETE", `/matches/${id}/share`);
      dialog.close();
      notify(words.unshared);
    }
    const dialog = openDialog(
      words.share,
      "",
      h("p", "", words.shareShows),
      linkToCopy(words.replayLink, `/replay/${code}`),
      form([], words.unshare, withdraw, "small"),
    );
  }
  return button(words.share, share, "small");
}
