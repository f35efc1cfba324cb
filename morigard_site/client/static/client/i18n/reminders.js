import { translated } from "../core/language.js";

export const words = translated(
  {
    labels: { turn: "Your turn", begun: "Match begun", rematch: "Rematch?", challenge: "Challenge!" },
    elsewhere: {
      turn: "Your turn in another match",
      begun: "Another match has begun",
      rematch: "Rematch offered",
      challenge: "You are challenged",
    },
    otherMatch: "Other match",
    dropped: "You are no longer in the queue.",
    declined: (/** @type {string} */ name) => `${name} has declined your challenge.`,
    otherClock: "A match with short turns has begun.",
    more: (/** @type {number} */ n) => `+${n} more waiting for you`,
  },
  {
    labels: { turn: "Ваш ход", begun: "Матч начался", rematch: "Реванш?", challenge: "Вызов!" },
    elsewhere: {
      turn: "Ваш ход в другом матче",
      begun: "Начался другой матч",
      rematch: "Вам предлагают реванш",
      challenge: "Вам бросили вызов",
    },
    otherMatch: "Другой матч",
    dropped: "Вы больше не в очереди.",
    declined: (name) => `Игрок ${name} отклонил ваш вызов.`,
    otherClock: "Начался матч с короткими ходами.",
    more: (n) => `+${n}: другие матчи, где вас ждут`,
  },
);
