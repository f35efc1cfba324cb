/** @import { Ending } from "../core/types.js" */
import { pluralize, translated } from "../core/language.js";

export const words = translated(
  {
    title: "Replay",
    back: "Back",
    forward: "Next move",
    analysing: "Analysing the match…",
    method: "Each move is measured against perfect play with both hands open.",
    grades: { best: "Best move", inexact: "Not the best", losing: "The losing move" },
    deal: (/** @type {number} */ game) => `Game ${game}: the deal`,
    move: (/** @type {number} */ n) => `Move ${n}`,
    opens: (/** @type {string} */ name) => `First to move: ${name}.`,
    leadsTo: (/** @type {number} */ n) =>
      `Perfect play from here ends with ${pluralize(n, "sector", "sectors")} of nine.`,
    better: (/** @type {number} */ n) => `This would have held ${n}:`,
    /** @type {(name: string, reason: Ending) => string} */
    winner: (name, reason) =>
      `Winner: ${name}${{ board: "", resignation: ", by resignation", timeout: ", on time" }[reason]}.`,
  },
  {
    title: "Разбор матча",
    back: "Назад",
    forward: "Вперёд",
    analysing: "Анализируем матч…",
    method: "Каждый ход сравнивается с безошибочной игрой при открытых картах.",
    grades: { best: "Лучший ход", inexact: "Неточность", losing: "Решающая ошибка" },
    deal: (game) => `Партия ${game}: раздача`,
    move: (n) => `Ход ${n}`,
    opens: (name) => `Первый ход: ${name}.`,
    leadsTo: (n) => `При точной игре он даёт ${pluralize(n, "сектор", "сектора", "секторов")} из девяти.`,
    better: (n) => `А так можно было получить ${n}:`,
    winner: (name, reason) =>
      `Победитель: ${name}${{ board: "", resignation: " (соперник сдался)", timeout: " (по времени)" }[reason]}.`,
  },
);
