/** @import { Card, Clash } from "../core/types.js" */
/** @import { Board } from "../core/client-types.js" */
import { SECTOR_COUNT } from "../core/constants.js";
import { words } from "../i18n/tutorial.js";
import { archer, baker, druid, fairy, fiddler, nun, rooster, samovar, squirrel, zombie } from "./cards.js";

export const LEARNER = 0;
export const OPPONENT = 1;

/**
 * @typedef {object} Lesson
 * @property {{title: string, task: string, done: string, again?: string}} text With `again`, passing needs a capture.
 * @property {Board} board
 * @property {Card[]} hand
 * @property {number[]} [only] The sectors that may be played.
 * @property {{card: Card, sector: number}} [opponentMove] The opponent's move before the learner's.
 * @property {Record<number, (clash: Clash) => string>} [explain] By the neighbour's sector.
 */

/** @type {(mine: Record<number, Card>, theirs: Record<number, Card>) => Board} */
const board = (mine, theirs) =>
  Array.from({ length: SECTOR_COUNT }, (_, n) =>
    mine[n] ? { card: mine[n], owner: LEARNER } : theirs[n] ? { card: theirs[n], owner: OPPONENT } : null,
  );

/** @type {Lesson[]} */
export const LESSONS = [
  { text: words.place, board: board({}, {}), hand: [fiddler, baker, squirrel] },
  { text: words.capture, board: board({}, { 4: baker }), hand: [rooster] },
  {
    text: words.example,
    board: board({}, { 4: druid, 6: fairy, 8: nun }),
    hand: [zombie],
    only: [7],
    explain: { 6: words.againstFairy, 4: words.againstDruid, 8: words.againstNun },
  },
  {
    text: words.revenge,
    board: board({ 6: fairy, 7: zombie, 8: nun }, { 4: druid }),
    opponentMove: { card: archer, sector: 5 },
    hand: [baker],
  },
  {
    text: words.finish,
    board: board({ 0: rooster, 6: fairy, 7: zombie }, { 2: fiddler, 3: baker, 4: druid, 5: archer, 8: nun }),
    hand: [squirrel, samovar],
  },
];
