/** @import { CardSet } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */

import { loadSets } from "../core/catalog.js";
import { BASE_SET } from "../core/constants.js";
import { fill, find, h } from "../core/dom.js";
import { refreshSession } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words as setWords } from "../i18n/sets.js";
import { words } from "../i18n/shop.js";
import { heading, linkButton } from "../ui/controls.js";
import { notify } from "../ui/notices.js";
import { toAllSets } from "../ui/set-list.js";
import { followSets } from "./follow.js";
import { paymentOutcome } from "./outcome.js";
import { loadOverview } from "./overview.js";
import { loadStall } from "./stall.js";
import { ledger, promoCode } from "./wallet.js";

const RISE_PAUSE_MS = 2000;

/** A press that was meant for the old price must not buy at the new one. @type {(wares: HTMLElement, price: number) => void} */
function announceRise(wares, price) {
  const buy = find(wares, "[data-key=buy]");
  if (!buy) return;
  notify(words.priceRose(common.coins(price)));
  buy.ariaBusy = "true";
  setTimeout(() => buy.removeAttribute("aria-busy"), RISE_PAUSE_MS);
}

/** @param {ScreenContext} context */
export async function screen({ query, signal }) {
  const sets = await loadSets();
  /** The set on show, or null for the list of all. A release does not take the player away from a stall. */
  const code = query.get("set") ?? (sets.length === 1 ? BASE_SET : null);
  const [top, wares] = [h("div", "stack"), h("div", "wares")];

  /** @param {CardSet[]} latest */
  async function show(latest) {
    const [draw] = await Promise.all([
      code === null ? loadOverview(latest) : loadStall(latest, code),
      refreshSession(),
    ]);
    const set = latest.length > 1 && latest.find((each) => each.code === code);
    const oddsWereOpen = find(wares, "details[open]");
    fill(top, set && toAllSets("/shop"), heading(set ? set.name : common.places.shop));
    fill(wares, ...draw());
    if (oddsWereOpen) find(wares, "details")?.setAttribute("open", "");
  }

  /** @type {(latest: CardSet[], before: CardSet[]) => Promise<void>} */
  async function update(latest, before) {
    await show(latest);
    const [was, is] = [before, latest].map((list) => list.find((set) => set.code === code)?.price ?? 0);
    if (is > was) announceRise(wares, is);
    const released = latest.findLast((set) => !before.some((old) => old.code === set.code));
    if (!released || signal.aborted) return;
    // From now on the bare address means the list of sets.
    if (code && !query.has("set"))
      history.replaceState(null, "", `#/shop?${new URLSearchParams([...query, ["set", code]])}`);
    notify(setWords.released(released.name), {
      link: linkButton(setWords.look, `/shop?set=${released.code}`, "small"),
      signal,
    });
  }

  const [entries] = await Promise.all([ledger(), show(sets)]);
  followSets(sets, update, signal);
  const payment = query.get("payment");
  return h(
    "div",
    "page",
    top,
    payment && paymentOutcome(payment, query.has("unpaid"), signal),
    wares,
    h("div", "columns", entries, promoCode()),
  );
}
