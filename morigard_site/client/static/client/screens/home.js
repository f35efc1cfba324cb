/** @import { ScreenContext } from "../core/client-types.js" */
import { fill, h, icon } from "../core/dom.js";
import { translated } from "../core/language.js";
import { signedIn } from "../core/session.js";
import { common } from "../i18n/common.js";
import { matchChanges } from "../match/current.js";
import { matchesByUrgency } from "../match/reminders.js";
import { playFirstBot } from "../match/start.js";
import { fairy, nun, rooster, samovar, zombie } from "../tutorial/cards.js";
import { cardFace } from "../ui/card.js";
import { button, linkButton } from "../ui/controls.js";

const words = translated(
  {
    motto: "Nine sectors. Five cards. One move turns it all.",
    learn: "Learn in two minutes",
    playBot: "Play a bot",
    resume: "Back to your match",
    asGuest: "No sign-up needed. Make an account later and keep everything.",
    features: [
      ["play", "Outwit", "The greater number takes the card. Old feuds between the four races tip the scales."],
      ["album", "Collect", "96 cards and never a duplicate. Complete a race and its god joins you."],
      ["shield", "Trust no one", "Nobody can rig a deal or a booster, not even us. Your browser checks each one."],
    ],
    api: "API for your own client",
  },
  {
    motto: "Девять\u00a0секторов. Пять\u00a0карт. Один\u00a0ход решает\u00a0всё.",
    learn: "Научиться за две минуты",
    playBot: "Сыграть с ботом",
    resume: "Вернуться к матчу",
    asGuest: "Регистрация не нужна. Заведёте профиль позже — всё сохранится.",
    features: [
      ["play", "Перехитрите", "Чьё число больше, того и карта. А давняя вражда четырёх рас склоняет чашу весов."],
      ["album", "Соберите", "96 карт и ни одного повтора. Соберите расу целиком, и к вам придёт её божество."],
      [
        "shield",
        "Проверьте",
        "Подтасовать раздачу или бустер не можем даже мы. Ваш браузер проверяет каждый розыгрыш.",
      ],
    ],
    api: "API для своего клиента",
  },
);

/** @param {ScreenContext} context */
export async function screen({ signal }) {
  const actions = h(
    "div",
    "row",
    linkButton(words.learn, "/tutorial", "primary large"),
    button(words.playBot, playFirstBot, "large"),
  );
  const cards = [rooster, nun, zombie, fairy, samovar].map((card) => cardFace(card));
  const footnote = h("p", "footnote");
  /** @type {HTMLElement | null} */
  let newestSet = null;
  function showFootnote() {
    const [match] = matchesByUrgency().filter(({ status }) => status !== "waiting");
    const next = match ? linkButton(words.resume, `/match/${match.id}`, "small") : newestSet;
    fill(footnote, signedIn() ? next : words.asGuest);
  }
  async function offerNewestSet() {
    const { newestSetLink } = await import("../shop/newest-set.js");
    newestSet = await newestSetLink();
    showFootnote();
  }
  // The screen is whole without it, so it neither waits nor reports a failure.
  if (signedIn()) offerNewestSet().catch(() => {});
  matchChanges.addEventListener("change", showFootnote, { signal });
  showFootnote();
  return h(
    "div",
    "home",
    h("div", { class: "fan", "aria-hidden": "true" }, cards),
    h("h1", "", common.morigard),
    h("p", "motto", words.motto),
    actions,
    footnote,
    h(
      "ul",
      "virtues",
      words.features.map(([symbol, title, text]) => h("li", "", icon(symbol), h("h2", "", title), h("p", "", text))),
    ),
    h("a", { class: "quiet", href: "/api/docs" }, words.api),
  );
}
