import { pluralize, translated } from "../core/language.js";

export const words = translated(
  {
    inbox: "Inbox",
    /** @param {number} count */
    unread: (count) => `Inbox: ${count} unread`,
    giftWaiting: "Inbox: a gift is waiting",
    empty: "No messages. News and gifts from the game will appear here.",
    isNew: "New",
    /** @param {string} time */
    until: (time) => `Until ${time}`,
    claim: "Claim",
    /** @param {number} count */
    boosters: (count) => pluralize(count, "booster", "boosters"),
    /** @param {string} gift */
    received: (gift) => `You received ${gift}.`,
    claimed: "Claimed.",
    and: " and ",
    noRoom: "A booster that you have no room for comes as coins.",
    open: "Open a booster",
    before: "Before",
    after: "After",
    toHands: "Saved hands",
  },
  {
    inbox: "Почта",
    unread: (count) => `Почта: непрочитанных — ${count}`,
    giftWaiting: "Почта: вас ждёт подарок",
    empty: "Писем нет. Здесь появятся новости и подарки от игры.",
    isNew: "Новое",
    until: (time) => `До ${time}`,
    claim: "Забрать",
    boosters: (count) => pluralize(count, "бустер", "бустера", "бустеров"),
    received: (gift) => `Получено: ${gift}.`,
    claimed: "Получено.",
    and: " и ",
    noRoom: "Бустер, для которого нет места, заменяется монетами.",
    open: "Открыть бустер",
    before: "Было",
    after: "Стало",
    toHands: "Сохранённые руки",
  },
);
