/** What waits for the player: a turn, a match that has begun, a rematch or a challenge. The masthead and the title show it. */
/** @import { Match } from "../core/types.js" */
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { session } from "../core/session.js";
import { readStored, STORAGE_PREFIX, writeStored } from "../core/storage.js";
import { setTitlePrefix } from "../core/title.js";
import { words } from "../i18n/reminders.js";
import { notify } from "../ui/notices.js";
import { openChallenges } from "./challenges.js";
import { timeLeft } from "./clock.js";
import { currentMatches, isOnShortClock, isRematchOffered, matchChanges } from "./current.js";

/** The ids of the begun matches that the player has looked at are stored under this name, for all tabs. */
const SEEN = "seenMatches";
const MAX_SEEN = 100;

/** @returns {string[]} */
const seenIds = () => readStored(SEEN) ?? [];

/** Whether a match has begun with another player's move, and this player has not looked at it. @param {Match} match */
const isUnseen = ({ id, status, opponent, ply }) =>
  status === "playing" && opponent !== "bot" && ply === 0 && !seenIds().includes(id);

/** Why a match waits for the player, if it does. @param {Match} match */
export function reminderOf(match) {
  if (isRematchOffered(match)) return "rematch";
  if (match.turn === match.you) return "turn";
  return isUnseen(match) ? "begun" : null;
}

/** @param {Match} match */
export const deadlineOf = (match) => match.rematch?.expires_at ?? match.deadline;

/** @param {string | null} deadline */
const dueAt = (deadline) => Date.parse(deadline ?? "") || Number.MAX_SAFE_INTEGER;

/** The current matches: those that wait for the player first, and then by deadline. */
export function matchesByUrgency() {
  /** @param {Match} match */
  const due = (match) => dueAt(deadlineOf(match));
  return currentMatches().sort((a, b) => Number(!reminderOf(a)) - Number(!reminderOf(b)) || due(a) - due(b));
}

/** The player's place in the queue, as last seen. @type {Match | undefined} */
let ticket;

/** If the queue has dropped the player's ticket while they were on another screen, say why. */
async function reportDroppedTicket() {
  const before = ticket;
  const current = currentMatches();
  ticket = current.find(({ opponent, status }) => opponent === "queue" && status === "waiting");
  if (!before || current.some(({ id }) => id === before.id) || location.hash.includes(before.id)) return;
  if (before.seats[0].player?.id !== session.me?.id) return;
  /** @type {Match | null} */
  const ended = await get(`/matches/${before.id}`).catch(() => null);
  if (ended?.dropped) notify(`${words.dropped} ${ended.dropped.detail}`, { bad: true });
  else if (ended?.status === "cancelled" && !ended.moved_to && !ticket && isOnShortClock())
    notify(`${words.dropped} ${words.otherClock}`);
}

/** @typedef {{kind: keyof typeof words.labels, path: string, deadline: string | null}} Reminder */

/** The soonest deadline comes first. @returns {Reminder[]} */
function allReminders() {
  /** @type {Reminder[]} */
  const all = currentMatches().flatMap((match) => {
    const kind = reminderOf(match);
    return kind ? [{ kind, path: `match/${match.id}`, deadline: deadlineOf(match) }] : [];
  });
  for (const { id, expires_at } of openChallenges())
    all.push({ kind: "challenge", path: `challenge/${id}`, deadline: expires_at });
  return all.sort((a, b) => dueAt(a.deadline) - dueAt(b.deadline));
}

/** A link to the most urgent match that is not on the screen, and one to the list of the others. */
export function reminders() {
  const element = h("div", { class: "reminders", role: "status" });
  let shown = "";

  /** @type {(waiting: Reminder[], atTable: boolean) => void} */
  function showLinks([first, ...others], atTable) {
    const kind = first?.kind;
    // Above a board, "Your turn" would seem to be about that board.
    const label = kind && (atTable && kind !== "challenge" ? words.otherMatch : words.labels[kind]);
    // Drawing the same links again would repeat their animation, and a screen reader would repeat their text.
    const state = String([first?.path, label, first?.deadline, others.length]);
    if (state === shown) return;
    shown = state;
    fill(
      element,
      label &&
        h(
          "a",
          { class: "reminder", href: `#/${first.path}`, "data-key": "first" },
          h("span", "", label),
          timeLeft(first.deadline),
        ),
      others.length > 0 &&
        h("a", { href: "#/play", "aria-label": words.more(others.length), "data-key": "others" }, `+${others.length}`),
    );
  }

  function update() {
    const [, route, id] = location.hash.split(/[/?]/);
    const onScreen = currentMatches().find((match) => route === "match" && match.id === id);
    if (onScreen && !document.hidden && isUnseen(onScreen)) writeStored(SEEN, [id, ...seenIds()].slice(0, MAX_SEEN));
    const waiting = allReminders();
    const elsewhere = waiting.filter(({ path }) => path !== `${route}/${id}`);
    showLinks(elsewhere, onScreen?.status === "playing");
    const kind = waiting[0]?.kind;
    const labels = route === "match" && waiting[0] === elsewhere[0] ? words.elsewhere : words.labels;
    setTitlePrefix(kind ? `(${waiting.length}) ${labels[kind]}` : "");
  }

  matchChanges.addEventListener("change", update);
  matchChanges.addEventListener("change", reportDroppedTicket);
  addEventListener("hashchange", update);
  addEventListener("storage", ({ key }) => key === STORAGE_PREFIX + SEEN && update());
  document.addEventListener("visibilitychange", update);
  return element;
}
