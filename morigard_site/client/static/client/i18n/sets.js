import { pluralize, translated } from "../core/language.js";

export const words = translated(
  {
    allSets: "All sets",
    look: "Look",
    cardsOf: (/** @type {number} */ n, /** @type {number} */ all) => `${n} of ${all} cards`,
    released: (/** @type {string} */ name) => `New set: ${name}`,
    /** @type {(name: string, n: number, all: number) => string} */
    keepCollecting: (name, n, all) => `Keep collecting ${name}: ${n} of ${all}`,
  },
  {
    allSets: "Все наборы",
    look: "Посмотреть",
    cardsOf: (n, all) => `${n} из ${pluralize(all, "карты", "карт")}`,
    released: (name) => `Новый набор: ${name}`,
    keepCollecting: (name, n, all) => `Собрать набор «${name}»: ${n} из ${all}`,
  },
);
