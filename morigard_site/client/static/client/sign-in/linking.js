/** The account's panel of linked accounts. */
/** @import { Identity, SignInProvider } from "../core/types.js" */
/** @import { WaysIn } from "./confirming.js" */
import { hasErrorCode, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { go, reloadScreen } from "../core/router.js";
import { session } from "../core/session.js";
import { words } from "../i18n/sign-in.js";
import { button, panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { notify } from "../ui/notices.js";
import { leaveFor, storeAttempt } from "./attempt.js";
import { askToConfirm, confirmedForm, keptConfirmation } from "./confirming.js";
import { isUsableHere } from "./providers.js";
import { initData, isTelegramLinkable, telegramUser } from "./telegram.js";

/** Asks for the password only once the proof is here, so that it need not be kept. @type {(ways: WaysIn, title: string, proof: object) => HTMLElement[]} */
export function linkForm(ways, title, proof) {
  /** @param {Record<string, string>} values */
  async function link(values) {
    await post("/me/identities", { ...proof, ...values });
    storeAttempt(null);
    go("/account", { replace: true });
    notify(words.linked(title));
  }
  return [
    h("p", "", words.linkMeans(title, session.me?.username ?? "")),
    confirmedForm(ways, (password) => [password()], words.linkIt, link, "primary"),
  ];
}

/** @type {(ways: WaysIn, provider: SignInProvider) => unknown} */
function beginLinking(ways, provider) {
  const { name, title } = provider;
  if (!ways.has_password && !keptConfirmation()) return openDialog(words.link(title), "", askToConfirm(ways));
  if (name !== "telegram") return leaveFor(provider, "link");
  const whose = h("p", "", words.telegramUser(telegramUser().name));
  return openDialog(words.link(title), "", whose, linkForm(ways, title, { provider: name, init_data: initData() }));
}

/** @type {(ways: WaysIn, identity: Identity) => void} */
function askToUnlink(ways, { id, title }) {
  /** @param {Record<string, string>} values */
  async function unlink(values) {
    await post("/me/identities/unlink", { identity: id, ...values }).catch((error) => {
      if (!hasErrorCode(error, "not_found")) throw error; // an earlier attempt went through
    });
    reloadScreen();
    notify(words.unlinked(title));
  }
  const unlinkForm = confirmedForm(ways, (password) => [password()], words.unlink, unlink, "danger");
  openDialog(words.unlinkAsk(title), "", h("p", "", words.unlinkMeans), unlinkForm);
}

/** @type {(ways: WaysIn, identity: Identity) => HTMLElement} */
function identityRow(ways, identity) {
  const isLast = !ways.has_password && !ways.results.some((other) => other !== identity && other.provider);
  const unlink = button(words.unlink, () => askToUnlink(ways, identity), "small", {
    "aria-label": `${words.unlink} ${identity.title}`,
  });
  return h(
    "tr",
    "",
    h("td", "", h("bdi", "", identity.title), !identity.provider && h("span", "quiet", ` (${words.notOffered})`)),
    h("td", isLast ? "quiet" : "", identity.provider !== "operator" && (isLast ? words.onlyWayIn : unlink)),
  );
}

/** Null if the player has none, and the site offers none. @param {WaysIn} ways */
export function linkedAccountsPanel(ways) {
  const unlinked = ways.offered.filter(({ name }) => !ways.results.some(({ provider }) => provider === name));
  const needsBot = !isTelegramLinkable() && unlinked.some(({ name }) => name === "telegram");
  const buttons = unlinked
    .filter((one) => (one.name === "telegram" ? isTelegramLinkable() : isUsableHere(one)))
    .map((one) => button(words.link(one.title), () => beginLinking(ways, one)));
  const rows = ways.results.map((identity) => identityRow(ways, identity));
  if (!rows.length && !buttons.length && !needsBot) return null;
  return panel(
    words.linkedAccounts,
    h("p", "quiet", rows.length ? words.linkedHint : words.noneLinked),
    rows.length > 0 && h("table", "", h("tbody", "", rows)),
    buttons,
    needsBot && h("p", "quiet", words.telegramHint),
  );
}
