/** @import { Card, CardSet, QueueFormat } from "../core/types.js" */
/** @import { Holdings } from "../core/catalog.js" */
import { ApiError } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { words } from "../i18n/format.js";
import { checkbox } from "../ui/controls.js";
import { queueWarning } from "./advice.js";
import { cardNote, formatRules, gauge, loadFormat, noLegalHandNote } from "./format.js";

/**
 * The parts of the builder that follow the season's format.
 * @param {QueueFormat | null} format
 * @param {{holdings: Holdings, sets: CardSet[], reloadCards: () => Promise<void>}} builder
 */
export function formatPanel(format, { holdings, sets, reloadCards }) {
  const [meter, warning] = [h("div", { role: "status" }), h("div", { class: "stack", role: "status" })];
  let friendly = false;
  const tick = checkbox(words.ignoreFormat, friendly, (checked) => {
    friendly = checked;
  });
  const [rules, choice] = [h("div"), h("div")];
  return {
    rules,
    meter,
    warning,
    choice,
    suggestionPath: () => `/hands/suggestion?set=all${format && friendly ? "&friendly=true" : ""}`,
    /** @param {Card} card */
    noteOn: (card) => format && cardNote(format, card),
    /** @param {Card[]} cards */
    show(cards) {
      for (const part of [rules, meter, choice]) part.hidden = !format;
      fill(rules, format && [formatRules(format, sets), noLegalHandNote(format, holdings)]);
      if (choice.contains(tick) !== Boolean(format)) fill(choice, format && tick);
      fill(meter, format && gauge(format, cards));
      fill(warning, queueWarning(cards, format));
    },
    /** A season may begin or end, and values may change, while the builder is open. A failure changes nothing shown. */
    async catchUp() {
      try {
        const before = format;
        format = await loadFormat();
        if (format || before) await reloadCards();
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
      }
    },
  };
}
