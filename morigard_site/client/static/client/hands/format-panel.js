/** @import { Card, CardSet, QueueFormat } from "../core/types.js" */
import { fill, h } from "../core/dom.js";
import { words } from "../i18n/format.js";
import { checkbox } from "../ui/controls.js";
import { queueWarning } from "./advice.js";
import { cardNote, formatRules, gauge, loadFormat } from "./format.js";

/** The parts of the builder that follow the season's format. @param {QueueFormat | null} format @param {CardSet[]} sets */
export function formatPanel(format, sets) {
  const [meter, warning] = [h("div", { role: "status" }), h("div", { class: "stack", role: "status" })];
  const options = h("div", "stack");
  let friendly = false;

  function showOptions() {
    options.hidden = meter.hidden = !format;
    const tick = checkbox(words.ignoreFormat, friendly, (checked) => {
      friendly = checked;
    });
    fill(options, format && [formatRules(format, sets), tick]);
  }

  showOptions();
  return {
    meter,
    warning,
    options,
    suggestionPath: () => `/hands/suggestion?set=all${format && friendly ? "&friendly=true" : ""}`,
    /** @param {Card} card */
    noteOn: (card) => format && cardNote(format, card),
    /** @param {Card[]} cards */
    show(cards) {
      fill(meter, format && gauge(format, cards));
      fill(warning, queueWarning(cards, format));
    },
    /** Ask for the format again. Returns whether there is one or was one, and so something may need redrawing. */
    async reload() {
      const before = format;
      format = await loadFormat();
      if (JSON.stringify(format) !== JSON.stringify(before)) showOptions();
      return Boolean(format ?? before);
    },
  };
}
