/** @import { Race, Side } from "./types.js" */

/** @type {Race[]} */
export const RACES = ["humans", "undead", "elves", "mechanics"];
/** @type {Side[]} */
export const SIDES = ["top", "right", "bottom", "left"];
export const BOARD_WIDTH = 3;
export const SECTOR_COUNT = BOARD_WIDTH ** 2;
export const PLIES_PER_GAME = SECTOR_COUNT;
export const HAND_SIZE = 5;
export const BOOSTER_SIZE = 5;
export const BASE_SET = "base";
/** Nobody is put in two matches with turns this short without choosing it. */
export const MAX_SHORT_TURN_SECONDS = 600;
