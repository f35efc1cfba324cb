/** @import { ScreenContext } from "../core/client-types.js" */
/** @import { CardSet, Message } from "../core/types.js" */
import { getPage, postWithoutKey } from "../core/api.js";
import { loadSets } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { inboxChanges, STAGES, setStage, stages } from "../core/inbox.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/inbox.js";
import { button, heading } from "../ui/controls.js";
import { messagePanel } from "./message.js";

const FIRST_PAGE = "/inbox?limit=20";

/** @param {Message} message */
const stageOf = ({ read, gift, claimed }) =>
  !read ? STAGES.unread : gift && !claimed ? STAGES.giftWaiting : STAGES.done;

/** @param {ScreenContext} context */
export async function screen({ signal }) {
  /** @type {[{results: Message[], next: string | null}, CardSet[]]} */
  const [first, sets] = await Promise.all([getPage(FIRST_PAGE), loadSets()]);
  const setNames = sets.length > 1 ? Object.fromEntries(sets.map(({ code, name }) => [code, name])) : {};
  /** By id: the newest copy of each message on the screen, and its panel. @type {Map<string, ReturnType<typeof messagePanel> & {message: Message}>} */
  const shown = new Map();
  /** The stages that the screen has caught up with, so that each change is fetched only once. */
  const seen = new Map(stages);
  const list = h("div", "stack");
  const empty = h("p", "panel centred quiet", words.empty);
  let { next } = first;
  const more = button(common.showMore, async () => {
    const page = await getPage(next ?? FIRST_PAGE);
    next = page.next;
    show(page.results);
  });

  /** @param {Message[]} messages */
  function show(messages) {
    for (const message of messages) {
      const panel = shown.get(message.id) ?? messagePanel(message, setNames);
      if (!shown.has(message.id)) {
        const isOlder = (/** @type {{message: Message}} */ each) => each.message.created_at < message.created_at;
        const older = new Set(
          [...shown.values()].filter(isOlder).map(({ element }) => /** @type {Element} */ (element)),
        );
        list.insertBefore(panel.element, [...list.children].find((child) => older.has(child)) ?? null);
      }
      panel.update(message);
      shown.set(message.id, { ...panel, message });
      seen.set(message.id, stageOf(message));
    }
    for (const message of messages) setStage(message.id, stageOf(message));
    removeGone();
    markRead();
  }

  function removeGone() {
    for (const [id, { element }] of shown) {
      if (stages.get(id) !== STAGES.gone) continue;
      element.remove();
      shown.delete(id);
    }
    empty.hidden = shown.size > 0;
    more.hidden = !next;
  }

  let marking = false;
  /** One at a time. After a failure the message stays unread, and is marked on the next visit. */
  async function markRead() {
    if (marking || document.hidden) return;
    marking = true;
    for (const id of shown.keys()) {
      if (signal.aborted || stages.get(id) !== STAGES.unread) continue;
      const read = await postWithoutKey(`/inbox/${id}/read`, {}).catch(() => null);
      if (read && !signal.aborted) show([read]);
    }
    marking = false;
  }

  /** Fetch again if a message is new, or was claimed in another tab. */
  async function follow() {
    removeGone();
    const changed = [...stages].filter(([id, stage]) => stage > (seen.get(id) ?? 0));
    for (const [id, stage] of changed) seen.set(id, stage);
    const isNews = (/** @type {[string, number]} */ [id, stage]) =>
      shown.has(id) ? stage === STAGES.done && shown.get(id)?.message.gift : stage !== STAGES.gone;
    if (!changed.some(isNews)) return;
    const page = await getPage(FIRST_PAGE).catch(() => null);
    if (page && !signal.aborted) show(page.results);
  }

  if (signal.aborted) return list;
  show(first.results);
  inboxChanges.addEventListener("change", follow, { signal });
  document.addEventListener("visibilitychange", markRead, { signal });
  return h("div", "page slim", heading(words.inbox), empty, list, more);
}
