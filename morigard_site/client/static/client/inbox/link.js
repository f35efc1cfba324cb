import { fill, h, icon } from "../core/dom.js";
import { countAt, inboxChanges, STAGES, stages } from "../core/inbox.js";
import { words } from "../i18n/inbox.js";

const MAX_COUNT = 9;

/** The masthead's link, with the number of unread messages, or a dot for a gift. It is hidden while the inbox is empty. */
export function inboxLink() {
  const link = h("a", { class: "inbox", href: "#/inbox", "data-key": "inbox" });
  function update() {
    const [unread, gifts] = [countAt(STAGES.unread), countAt(STAGES.giftWaiting)];
    link.hidden = countAt(STAGES.gone) === stages.size;
    link.ariaLabel = unread ? words.unread(unread) : gifts ? words.giftWaiting : words.inbox;
    const count = unread > MAX_COUNT ? `${MAX_COUNT}+` : unread || "";
    fill(link, icon("letter"), unread + gifts > 0 && h("b", "", count));
  }
  inboxChanges.addEventListener("change", update);
  update();
  return link;
}
