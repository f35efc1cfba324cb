import { translated } from "../core/language.js";

export const words = translated(
  {
    title: "This account is banned",
    until: (/** @type {string} */ time) => `The ban ends on ${time}.`,
    forGood: "The ban is for good.",
    reason: "The reason: ",
    kept: "Your coins and cards are kept. Log in again when the ban has ended.",
    keptForGuest: "Your coins and cards are kept. Come back in this browser, and do not clear its data.",
    mistake: "If you think that this is a mistake, write to support.",
    yourData: "Your data is still yours to download or delete.",
    logInAgain: "Log in again to confirm that this account is yours.",
    noPassword: "No password? Log in again, and delete it from there.",
    guestIsLost: "This guest could come back when the ban ends. If you leave now, its coins and cards are lost.",
  },
  {
    title: "Этот профиль заблокирован",
    until: (time) => `Блокировка закончится ${time}.`,
    forGood: "Блокировка бессрочная.",
    reason: "Причина: ",
    kept: "Монеты и карты сохранятся. Когда блокировка закончится, войдите снова.",
    keptForGuest: "Монеты и карты сохранятся. Возвращайтесь в этом же браузере и не очищайте его данные.",
    mistake: "Если вы считаете, что это ошибка, напишите в поддержку.",
    yourData: "Свои данные вы по-прежнему можете скачать или удалить.",
    logInAgain: "Войдите ещё раз, чтобы подтвердить, что профиль ваш.",
    noPassword: "Нет пароля? Войдите ещё раз и удалите профиль там.",
    guestIsLost: "Гость сможет вернуться, когда блокировка закончится. Если уйти сейчас, его монеты и карты пропадут.",
  },
);
