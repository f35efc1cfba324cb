/** @import { Advice, Card } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */

import { ApiError, pollUntilReady } from "../core/api.js";
import { loadHoldings, loadSets } from "../core/catalog.js";
import { HAND_SIZE } from "../core/constants.js";
import { fill, find, h } from "../core/dom.js";
import { animate } from "../core/motion.js";
import { go } from "../core/router.js";
import { session } from "../core/session.js";
import { words } from "../i18n/collection.js";
import { button, heading, linkButton } from "../ui/controls.js";
import { field, form } from "../ui/form.js";
import { errorMessage, notify } from "../ui/notices.js";
import { adviceNotes } from "./advice.js";
import { readDraft, sameHand, writeDraft } from "./draft.js";
import { loadFormat } from "./format.js";
import { formatPanel } from "./format-panel.js";
import { cardGallery } from "./gallery.js";
import { handSaver, loadHand } from "./saving.js";
import { handTray } from "./tray.js";

/** @param {ScreenContext} context */
export async function screen({ id, signal }) {
  // The screen stays if the session expires, and what the player then changes is still theirs.
  const playerId = session.me?.id;
  const [holdings, sets, inForce] = await Promise.all([loadHoldings("all"), loadSets(), loadFormat()]);
  const format = formatPanel(inForce, { holdings, sets, reloadCards });
  let saved = await loadHand(id);
  const draft = readDraft(saved.id);
  const start = draft ?? saved;
  let base = draft && !sameHand(draft, saved) ? draft.base : saved;
  let saveHand = handSaver(saved.id ? saved : null, base);
  // A draft may be older than the catalog.
  let chosen = start.cards.filter((code) => code in holdings.byCode);
  const [tray, gallery] = [handTray(toggle), cardGallery(holdings, sets, toggle, format.noteOn)];
  const [advice, offered] = ["advice", "stack offer"].map((kind) => h("div", { class: kind, role: "status" }));
  const nameForm = form(
    [field(words.handName, "name", { value: start.name, maxlength: 60, autocomplete: "off", oninput: keepDraft })],
    words.save,
    save,
  );
  const nameInput = /** @type {HTMLInputElement} */ (find(nameForm, "input"));
  const playButton = button(words.playWith, play, "small primary");
  const onScreen = () => ({ name: nameInput.value.trim(), cards: chosen });

  function keepDraft() {
    writeDraft(saved.id, sameHand(onScreen(), saved) ? null : { ...onScreen(), base }, playerId);
  }

  function showAddress() {
    if (saved.id && !signal.aborted) history.replaceState(null, "", `#/hand/${saved.id}`);
  }

  function showCards() {
    const cards = chosen.map((code) => holdings.byCode[code]);
    tray.show(cards);
    format.show(cards);
    gallery.mark(chosen);
  }

  async function reloadCards() {
    Object.assign(holdings, await loadHoldings("all"));
    gallery.refresh();
    showCards();
  }

  /** @param {string[]} codes */
  function choose(codes) {
    chosen = codes;
    keepDraft();
    showCards();
    const nextStep = chosen.length < HAND_SIZE ? words.pickMore(HAND_SIZE - chosen.length) : words.saveForAdvice;
    fill(advice, h("p", "quiet", holdings.selectable.size ? nextStep : words.needBooster));
    playButton.hidden = !saved.id || chosen.length < HAND_SIZE;
  }

  /** Offer to replace what is on the screen, and leave it to the player. @type {(text: string, label: string, replace: () => void) => void} */
  function offer(text, label, replace) {
    const accept = () => {
      fill(offered);
      tray.element.focus({ preventScroll: true });
      replace();
    };
    fill(offered, h("p", "", text), button(label, accept, "small"));
  }

  /** @param {Card} card */
  function toggle({ code }) {
    if (chosen.includes(code)) return choose(chosen.filter((other) => other !== code));
    if (chosen.length === HAND_SIZE) return notify(words.handIsFull);
    choose([...chosen, code]);
    animate(tray.element.children[chosen.length - 1], { scale: [1.3, 1], opacity: [0, 1] }, 300);
    // On a phone the button that saves the hand is by now far up the page.
    if (chosen.length === HAND_SIZE) nameForm.scrollIntoView({ block: "nearest" });
  }

  /** The advice is on the saved hand, so it is shown only while those cards are chosen. */
  async function advise() {
    const { id, cards } = saved;
    const current = () => chosen.join() === cards.join();
    if (!id || !cards.length || !current()) return;
    fill(advice, h("p", "quiet", words.advising));
    const notes = await pollUntilReady(`/hands/${id}/advice`, signal).then(
      (answer) => answer && adviceNotes(answer, holdings.byCode),
      (error) => h("p", "", errorMessage(error)),
    );
    if (current()) fill(advice, notes);
  }

  /** @param {Advice} suggestion */
  function useSuggestion(suggestion) {
    const before = chosen;
    choose(suggestion.cards);
    fill(advice, adviceNotes(suggestion, holdings.byCode));
    if (before.some((code) => !chosen.includes(code))) offer(words.replaced, words.bringBack, () => choose(before));
  }

  /** @returns {Promise<Advice | null>} */
  async function loadSuggestion() {
    /** @type {Advice | null} */
    const suggestion = await pollUntilReady(format.suggestionPath(), signal).finally(format.catchUp);
    // The player has opened a booster elsewhere, perhaps of a set that was released after this screen was drawn.
    if (suggestion?.cards.some((code) => !holdings.selectable.has(code))) await reloadCards();
    return suggestion;
  }

  async function suggest() {
    const before = chosen;
    fill(offered);
    fill(advice, h("p", "quiet", words.advising));
    const suggestion = await loadSuggestion().catch((error) => {
      if (chosen === before) choose(chosen);
      throw error;
    });
    if (!suggestion || signal.aborted) return;
    if (chosen === before) useSuggestion(suggestion);
    else offer(words.suggestionReady, words.useSuggestion, () => useSuggestion(suggestion));
  }

  async function store() {
    if (chosen.length < HAND_SIZE)
      throw new ApiError({ status: 400, code: "invalid", detail: words.pickMore(HAND_SIZE - chosen.length) });
    const { hand, outcome } = await saveHand(onScreen());
    writeDraft(saved.id, null, playerId);
    saved = hand;
    base = hand;
    // The player may have gone on editing while it was being saved.
    keepDraft();
    showAddress();
    return outcome;
  }

  async function save() {
    const outcome = await store();
    if (signal.aborted) return;
    notify(words.outcomes[outcome]);
    fill(offered);
    choose(chosen);
    advise();
    format.catchUp();
  }

  async function play() {
    if (!nameForm.reportValidity()) return;
    const outcome = await store();
    if (signal.aborted) return;
    if (outcome !== "saved") notify(words.outcomes[outcome]);
    go(`/play?hand=${saved.id}`);
  }

  function discardDraft() {
    base = saved;
    saveHand = handSaver(saved.id ? saved : null, base);
    nameInput.value = saved.name;
    choose(saved.cards);
    advise();
  }

  document.addEventListener("visibilitychange", () => document.hidden || format.catchUp(), { signal });
  showAddress();
  choose(chosen);
  advise();
  if (!sameHand(start, saved)) offer(words.draftRestored, words.discardDraft, discardDraft);
  return h(
    "div",
    "page builder",
    h("div", "stack intro", heading(words.builder), format.rules),
    h("div", "panel tray", tray.element, format.meter),
    h(
      "div",
      "panel bench",
      nameForm,
      format.warning,
      holdings.selectable.size ? button(words.suggest, suggest) : linkButton(words.toShop, "/shop"),
      format.choice,
      offered,
      advice,
      playButton,
    ),
    gallery.element,
  );
}
