/** @import { Invite } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
import { ApiError, get } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { go } from "../core/router.js";
import { session } from "../core/session.js";
import { handPicker } from "../hands/picker.js";
import { words } from "../i18n/lobby.js";
import { shortName, termsLine } from "../match/names.js";
import { takeSeat } from "../match/start.js";
import { button } from "../ui/controls.js";

/** If the error says that the player is already in the match, go to it. @param {unknown} error */
function toOwnSeat(error) {
  if (!(error instanceof ApiError && error.problem.match)) throw error;
  go(`/match/${error.problem.match}`, { replace: true });
}

/** @param {ScreenContext} context */
export async function screen({ id }) {
  /** @type {Invite | undefined} */
  const invite = await get(`/invites/${id}`).catch(toOwnSeat);
  if (!invite) return h("div");
  const picker = invite.mode === "extended" ? await handPicker() : null;
  const accept = () =>
    takeSeat(
      "/matches/join",
      { invite_code: decodeURIComponent(id) },
      { hand: picker?.hand(), mode: invite.mode },
    ).catch(toOwnSeat);
  return h(
    "section",
    "panel narrow centred way",
    icon("letter"),
    h("h1", "", h("bdi", "", shortName(invite.host.username)), words.challenges),
    h("p", "quiet", termsLine(invite)),
    picker?.element,
    button(words.accept, accept, "primary large"),
    h(
      "div",
      "row",
      h("a", { href: `#/tutorial?invite=${id}` }, words.tutorial),
      session.me?.is_guest && h("a", { href: `#/login?next=/join/${id}` }, words.logInFirst),
    ),
  );
}
