import { translated } from "../core/language.js";

export const words = translated(
  {
    labels: { turn: "Your turn", begun: "Match begun", rematch: "Rematch?" },
    elsewhere: { turn: "Your turn in another match", begun: "Another match has begun", rematch: "Rematch offered" },
    otherMatch: "Other match",
    dropped: "You are no longer in the queue.",
    more: (/** @type {number} */ n) => `+${n} more waiting for you`,
  },
  {
    labels: { turn: "Ваш ход", begun: "Матч начался", rematch: "Реванш?" },
    elsewhere: { turn: "Ваш ход в другом матче", begun: "Начался другой матч", rematch: "Вам предлагают реванш" },
    otherMatch: "Другой матч",
    dropped: "Вы больше не в очереди.",
    more: (n) => `+${n}: другие матчи, где вас ждут`,
  },
);
