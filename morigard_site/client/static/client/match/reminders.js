/** What waits for the player: a turn, a match that has begun, or a rematch. It is shown in the masthead and the title. */
/** @import { Match } from "../core/types.js" */
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { session } from "../core/session.js";
import { readStored, STORAGE_PREFIX, writeStored } from "../core/storage.js";
import { setTitlePrefix } from "../core/title.js";
import { words } from "../i18n/reminders.js";
import { notify } from "../ui/notices.js";
import { timeLeft } from "./clock.js";
import { currentMatches, isRematchOffered, matchChanges } from "./current.js";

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

/** The current matches: those that wait for the player first, and then by deadline. */
export function matchesByUrgency() {
  /** @param {Match} match */
  const due = (match) => Date.parse(deadlineOf(match) ?? "") || Number.MAX_SAFE_INTEGER;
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
  if (before.seats[0].player?.id !== session.me?.id || !before.seats[0].hand) return;
  /** @type {Match | null} */
  const ended = await get(`/matches/${before.id}`).catch(() => null);
  if (ended?.dropped) notify(`${words.dropped} ${ended.dropped.detail}`, { bad: true });
}

/** A link to the most urgent match that is not on the screen, and one to the list of the others. */
export function reminders() {
  const element = h("div", { class: "reminders", role: "status" });
  let shown = "";

  /** @type {(waiting: Match[], atTable: boolean) => void} */
  function showLinks([first, ...others], atTable) {
    const kind = first && reminderOf(first);
    // Above a board, "Your turn" would seem to be about that board.
    const label = kind && (atTable ? words.otherMatch : words.labels[kind]);
    // Drawing the same links again would repeat their animation, and a screen reader would repeat their text.
    const state = String([first?.id, label, first && deadlineOf(first), others.length]);
    if (state === shown) return;
    shown = state;
    fill(
      element,
      label &&
        h(
          "a",
          { class: "reminder", href: `#/match/${first.id}`, "data-key": "first" },
          h("span", "", label),
          timeLeft(deadlineOf(first)),
        ),
      others.length > 0 &&
        h("a", { href: "#/play", "aria-label": words.more(others.length), "data-key": "others" }, `+${others.length}`),
    );
  }

  function update() {
    const [, route, id] = location.hash.split(/[/?]/);
    const all = matchesByUrgency();
    const onScreen = all.find((match) => route === "match" && match.id === id);
    if (onScreen && !document.hidden && isUnseen(onScreen)) writeStored(SEEN, [id, ...seenIds()].slice(0, MAX_SEEN));
    const waiting = all.filter(reminderOf);
    showLinks(
      waiting.filter((match) => match !== onScreen),
      onScreen?.status === "playing",
    );
    const kind = waiting.length > 0 && reminderOf(waiting[0]);
    const labels = route === "match" && waiting[0] !== onScreen ? words.elsewhere : words.labels;
    setTitlePrefix(kind ? `(${waiting.length}) ${labels[kind]}` : "");
  }

  matchChanges.addEventListener("change", update);
  matchChanges.addEventListener("change", reportDroppedTicket);
  addEventListener("hashchange", update);
  addEventListener("storage", ({ key }) => key === STORAGE_PREFIX + SEEN && update());
  document.addEventListener("visibilitychange", update);
  return element;
}
