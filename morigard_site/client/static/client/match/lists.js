/** The lobby's two lists: the current matches and the past ones. */
/** @import { Challenge, Match } from "../core/types.js" */
import { fill, h } from "../core/dom.js";
import { dateTime } from "../core/language.js";
import { common } from "../i18n/common.js";
import { words as lobbyWords } from "../i18n/lobby.js";
import { words } from "../i18n/match.js";
import { pagedTable } from "../ui/controls.js";
import { openChallenges } from "./challenges.js";
import { timeLeft } from "./clock.js";
import { idsWithStatus, matchChanges } from "./current.js";
import { outcomeOf, ratingLine, reasonLine, seatLink, seatName, shortName, termsLine, waitingFor } from "./names.js";
import { deadlineOf, matchesByUrgency, reminderOf } from "./reminders.js";

/** @param {Match} match */
const opponentOf = (match) => h("bdi", "", seatName(match, 1 - (match.you ?? 0)));

/** @param {Match} match */
function currentMatchLink(match) {
  const reminder = reminderOf(match);
  const state = reminder === "rematch" ? words.offersRematch : reminder === "turn" ? words.yourTurn : words.theirTurn;
  // A rematch is never rated, whatever the match before it was.
  const terms = reminder === "rematch" ? { ...match, rated: false, opponent: undefined } : match;
  return h(
    "a",
    { class: `panel unended ${reminder ? "yours" : ""}`, href: `#/match/${match.id}`, "data-key": match.id },
    h("strong", "", match.status === "waiting" ? waitingFor(match) : [state, " · ", opponentOf(match)]),
    timeLeft(deadlineOf(match)),
    h("small", "", termsLine(terms)),
  );
}

/** @param {Challenge} challenge */
const challengeLink = (challenge) =>
  h(
    "a",
    { class: "panel unended yours", href: `#/challenge/${challenge.id}`, "data-key": `challenge ${challenge.id}` },
    h("strong", "", words.challengesYou, " · ", h("bdi", "", shortName(challenge.host.username))),
    timeLeft(challenge.expires_at),
    h("small", "", termsLine(challenge)),
  );

/** The most urgent comes first. @param {AbortSignal} signal */
export function currentMatchList(signal) {
  const element = h("div", "columns");
  function show() {
    const links = [...matchesByUrgency().map(currentMatchLink), ...openChallenges().map(challengeLink)];
    // A stable sort, which puts the challenges after the other matches that wait for the player.
    links.sort((a, b) => Number(b.matches(".yours")) - Number(a.matches(".yours")));
    element.hidden = !links.length;
    fill(element, links);
  }
  matchChanges.addEventListener("change", show, { signal });
  show();
  return element;
}

/** @param {Match} match */
function historyRow(match) {
  const [you, outcome, reason] = [match.you ?? 0, outcomeOf(match), reasonLine(match)];
  // The score says nothing about a match that was not played out.
  const score = !reason && ` ${match.score[you]}:${match.score[1 - you]}`;
  const coins = match.reward?.coins ? `+${common.coins(match.reward.coins)}` : null;
  return h(
    "tr",
    "",
    h(
      "td",
      "outcome",
      h("a", { class: outcome, href: `#/review/${match.id}` }, words.outcomes[outcome], score),
      [reason, coins, ratingLine(match)].map((line) => line && h("small", "", line)),
    ),
    h("td", "opponent", seatLink(match, 1 - you)),
    h("td", "quiet", dateTime(match.created_at)),
  );
}

/** It is read again whenever a match ends, also one that was never seen running. @param {AbortSignal} signal */
export async function historyTable(signal) {
  const load = () =>
    pagedTable("/matches?status=finished&limit=10", lobbyWords.columns, historyRow, lobbyWords.noHistory);
  let [running, finished, loads] = [idsWithStatus("playing"), idsWithStatus("finished"), 0];
  const element = h("div", "", await load());
  function onChange() {
    const [wereRunning, wereFinished] = [running, finished];
    [running, finished] = [idsWithStatus("playing"), idsWithStatus("finished")];
    if (wereRunning.every((id) => running.includes(id)) && finished.every((id) => wereFinished.includes(id))) return;
    const number = ++loads;
    load().then(
      (table) => number === loads && fill(element, table),
      () => {}, // the old table stays
    );
  }
  onChange();
  matchChanges.addEventListener("change", onChange, { signal });
  return element;
}
