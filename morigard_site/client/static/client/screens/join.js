/** @import { Invite } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
import { ApiError, get, hasErrorCode } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { translated } from "../core/language.js";
import { returningHere } from "../core/return-address.js";
import { go, reloadScreen } from "../core/router.js";
import { session } from "../core/session.js";
import { handPicker } from "../hands/picker.js";
import { words } from "../i18n/lobby.js";
import { shortName, termsLine } from "../match/names.js";
import { takeSeat } from "../match/start.js";
import { button, linkButton } from "../ui/controls.js";
import { errorMessage, notify } from "../ui/notices.js";
import { inviteForm } from "./invite-form.js";

const refusals = translated(
  {
    blank: ["Enter the invite", "Type the code that your friend gave you, or paste the whole link."],
    unknown: [
      "No such invite",
      "Check the code. If it is right, the invite has expired or been withdrawn: ask for a new one.",
    ],
    taken: ["This invite is taken", "Somebody has already accepted it. Ask your friend for a new one."],
    ownMatch: "Start your own match",
    wasMe: "It was me: log in",
  },
  {
    blank: ["Введите приглашение", "Наберите код, который дал вам друг, или вставьте ссылку целиком."],
    unknown: [
      "Такого приглашения нет",
      "Проверьте код. Если он верен, приглашение истекло или отозвано: попросите новое.",
    ],
    taken: ["Приглашение занято", "Его уже кто-то принял. Попросите у друга новое."],
    ownMatch: "Начать свой матч",
    wasMe: "Это я: войти",
  },
);

/** @param {"blank" | "unknown" | "taken"} reason */
function noInvite(reason) {
  const [title, text] = refusals[reason];
  return h(
    "section",
    "panel narrow",
    h("h1", "", title),
    h("p", "", text),
    inviteForm(),
    linkButton(refusals.ownMatch, "/play"),
    reason === "taken" && h("a", { href: `#${returningHere("/login")}` }, refusals.wasMe),
  );
}

/** If the error says that the player is already in the match, go to it. Returns whether it did. @param {unknown} error */
function toOwnSeat(error) {
  const match = error instanceof ApiError && error.problem.match;
  if (match) go(`/match/${match}`, { replace: true });
  return Boolean(match);
}

/** @param {unknown} error */
function onAcceptRefused(error) {
  if (hasErrorCode(error, "already_playing")) notify(errorMessage(error));
  if (toOwnSeat(error)) return;
  if (hasErrorCode(error, "seat_taken")) return reloadScreen();
  throw error;
}

/** @param {ScreenContext} context */
export async function screen({ id }) {
  if (!id) return noInvite("blank");
  /** @type {Invite} */
  let invite;
  try {
    invite = await get(`/invites/${id}`);
  } catch (error) {
    if (toOwnSeat(error)) return h("div");
    if (hasErrorCode(error, "not_found")) return noInvite("unknown");
    if (hasErrorCode(error, "seat_taken")) return noInvite("taken");
    throw error;
  }
  const picker = invite.mode === "extended" && session.me ? await handPicker() : null;
  const accept = () =>
    takeSeat(
      "/matches/join",
      { invite_code: decodeURIComponent(id) },
      { hand: picker?.hand(), mode: invite.mode },
    ).catch(onAcceptRefused);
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
      (!session.me || session.me.is_guest) && h("a", { href: `#${returningHere("/login")}` }, words.logInFirst),
    ),
  );
}
