/** @import { Match, Mode } from "../core/types.js" */
/** @import { Visit } from "../core/client-types.js" */
import { everything } from "../core/api.js";
import { fill, h, icon } from "../core/dom.js";
import { duration, moment } from "../core/language.js";
import { go } from "../core/router.js";
import { session } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { handPicker } from "../hands/picker.js";
import { outcomeOf, seatName, termsLine } from "../match/names.js";
import { startMatch } from "../match/start.js";
import { button, choice, heading, menu, pagedTable, panel, tick } from "../ui/controls.js";
import { field, form } from "../ui/form.js";
import { say } from "../words/common.js";
import { words } from "../words/lobby.js";
import { words as matchWords } from "../words/match.js";

const TURN_SECONDS = [30, 60, 300, 3600, 86400, 259200];
const USUAL = { mode: "basic", format: "single", open_hands: false, level: "easy", turn_seconds: "300" };

/** @param {Match} match */
const opponentOf = (match) => h("bdi", "", seatName(match, 1 - (match.you ?? 0)));

/** @param {Match} match */
function unended(match) {
  const yours = match.turn === match.you;
  const waiting = match.opponent === "queue" ? matchWords.searching : matchWords.waitingForFriend;
  return h(
    "a",
    { class: `panel unended ${yours ? "yours" : ""}`, href: `#/match/${match.id}` },
    h(
      "strong",
      "",
      match.status === "waiting"
        ? waiting
        : [yours ? matchWords.yourTurn : matchWords.theirTurn, " · ", opponentOf(match)],
    ),
    h("small", "", termsLine(match)),
  );
}

/** @param {Match} match */
function ended(match) {
  const [you, outcome] = [match.you ?? 0, outcomeOf(match)];
  return h(
    "tr",
    "",
    h(
      "td",
      "",
      h(
        "a",
        { class: outcome, href: `#/review/${match.id}` },
        `${matchWords.outcomes[outcome]} ${match.score[you]}:${match.score[1 - you]}`,
      ),
    ),
    h("td", "", opponentOf(match)),
    h("td", "quiet", moment(match.created_at)),
  );
}

/** @param {Visit} visit */
export async function screen({ query }) {
  const [playing, waiting, picker, history] = await Promise.all([
    everything("/matches?status=playing"),
    everything("/matches?status=waiting"),
    handPicker(query.get("hand")),
    pagedTable("/matches?status=finished&limit=10", words.columns, ended, words.noHistory),
  ]);
  /** @type {typeof USUAL} */
  const terms = { ...USUAL, ...recall("terms"), ...(query.has("hand") && { mode: "extended" }) };
  const modeDetail = h("div");
  const showMode = () =>
    fill(modeDetail, terms.mode === "extended" ? picker.element : h("p", "quiet", words.basicMeans));
  /** @param {keyof typeof USUAL} name */
  const set = (name) => (/** @type {string | boolean} */ value) => {
    remember("terms", Object.assign(terms, { [name]: value }));
    if (name === "mode") showMode();
  };
  /** @param {{opponent: string} & Record<string, unknown>} body */
  const start = (body) =>
    startMatch(
      { mode: /** @type {Mode} */ (terms.mode), ...body },
      terms.mode === "extended" ? picker.hand() : undefined,
    );
  const friendly = () => ({ format: terms.format, open_hands: terms.open_hands });
  /** @type {(symbol: string, title: string, text: string, ...controls: HTMLElement[]) => HTMLElement} */
  const way = (symbol, title, text, ...controls) =>
    h("section", "panel way", icon(symbol), h("h2", "", title), h("p", "quiet", text), controls);

  showMode();
  return h(
    "div",
    "page",
    heading(words.title),
    playing.length + waiting.length > 0 && h("div", "columns", [...playing, ...waiting].map(unended)),
    h(
      "div",
      "panel terms",
      h("div", "stack", choice(words.mode, say.modes, terms.mode, set("mode")), modeDetail),
      h(
        "div",
        "stack",
        choice(words.format, matchWords.formats, terms.format, set("format")),
        tick(matchWords.openHands, terms.open_hands, set("open_hands")),
      ),
    ),
    h(
      "div",
      "columns",
      way(
        "mechanics",
        words.bot,
        words.botMeans,
        choice(words.level, words.levels, terms.level, set("level")),
        button(words.playBot, () => start({ opponent: "bot", level: terms.level, ...friendly() }), "primary"),
      ),
      way(
        "letter",
        words.friend,
        words.friendMeans,
        menu(
          words.turnTime,
          TURN_SECONDS.map((seconds) => [String(seconds), duration(seconds)]),
          terms.turn_seconds,
          set("turn_seconds"),
        ),
        button(
          words.invite,
          () => start({ opponent: "invite", turn_seconds: Number(terms.turn_seconds), ...friendly() }),
          "primary",
        ),
      ),
      way(
        "leaders",
        words.queue,
        `${words.queueMeans} ${session.me?.is_guest ? words.guestsUnrated : ""}`,
        button(words.findOpponent, () => start({ opponent: "queue" }), "primary"),
      ),
    ),
    h(
      "div",
      "columns",
      panel(words.history, history),
      panel(
        words.haveCode,
        form(
          [field(words.code, "code", { autocomplete: "off", autocapitalize: "characters" })],
          words.look,
          ({ code }) => go(`/join/${encodeURIComponent(code.trim().split("/join/").at(-1) ?? "")}`),
          "",
        ),
        h("a", { href: "#/tutorial" }, words.tutorial),
      ),
    ),
  );
}
