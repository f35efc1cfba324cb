import { translated } from "../core/language.js";

export const words = translated(
  {
    report: "Report",
    /** @param {string} name */
    title: (name) => `Report ${name}`,
    unseen: "Only the moderators read this. The player will not learn who reported them.",
    reason: "What is wrong?",
    choose: "Choose a reason",
    reasons: {
      name: "Offensive name",
      farming: "Arranged duels",
      cheating: "Cheating",
      stalling: "Stalling",
      other: "Something else",
    },
    text: "What happened",
    optional: "Optional, unless the reason is “Something else”.",
    withMatch: "The moderators will see this match.",
    send: "Send the report",
    sent: "Thank you. The moderators will look at your report.",
  },
  {
    report: "Пожаловаться",
    title: (name) => `Жалоба на игрока ${name}`,
    unseen: "Её прочтут только модераторы. Игрок не узнает, кто пожаловался.",
    reason: "Что не так?",
    choose: "Выберите причину",
    reasons: {
      name: "Оскорбительное имя",
      farming: "Договорные дуэли",
      cheating: "Нечестная игра",
      stalling: "Затягивание игры",
      other: "Другое",
    },
    text: "Что произошло",
    optional: "Обязательно только для причины «Другое».",
    withMatch: "Модераторы увидят этот матч.",
    send: "Отправить жалобу",
    sent: "Спасибо. Модераторы рассмотрят вашу жалобу.",
  },
);
