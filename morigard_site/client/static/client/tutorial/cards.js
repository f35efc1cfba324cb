/** The tutorial's own cards, so that its lessons hold whatever a curator does to the catalog. */
/** @import { Card, Race } from "../core/types.js" */
import { asset } from "../core/dom.js";
import { translated } from "../core/language.js";

/** @type {(code: string, en: string, ru: string, race: Race, values: number[]) => Card} */
function card(code, en, ru, race, [top, right, bottom, left]) {
  const art = asset(`../catalog/art/${code}.svg`);
  const art_png = `/art/cards/${code}.png`;
  const name = translated(en, ru);
  return { code, name, lore: "", race, tier: "starter", set: "base", top, right, bottom, left, art, art_png };
}

export const zombie = card("zombie", "Zombie", "Зомби", "undead", [4, 2, 8, 3]);
export const nun = card("nun", "Nun", "Монахиня", "humans", [5, 5, 5, 2]);
export const fairy = card("fairy", "Fairy", "Фея", "elves", [7, 1, 7, 3]);
export const druid = card("druid", "Druid", "Друид", "elves", [6, 3, 6, 2]);
export const baker = card("baker", "Baker", "Пекарь", "humans", [6, 4, 3, 5]);
export const rooster = card("tin_rooster", "Tin Rooster", "Жестяной петух", "mechanics", [5, 2, 2, 7]);
export const samovar = card("battle_samovar", "Battle Samovar", "Боевой самовар", "mechanics", [2, 6, 6, 2]);
export const archer = card("young_archer", "Young Archer", "Юная лучница", "elves", [7, 4, 6, 1]);
export const squirrel = card("squirrel_slinger", "Squirrel Slinger", "Белка-пращница", "elves", [1, 7, 1, 7]);
export const fiddler = card("skeleton_fiddler", "Skeleton Fiddler", "Скелет-скрипач", "undead", [4, 4, 2, 7]);
