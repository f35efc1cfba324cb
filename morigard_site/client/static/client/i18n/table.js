/** @import { Clash } from "../core/types.js" */
/** @import { Board, Play } from "../core/client-types.js" */
import { translated } from "../core/language.js";

/** @param {Clash} clash */
const attack = ({ attack, bonus }) => (bonus ? `${attack} + ${bonus}` : attack);

const EN_SECTORS = [
  "top left",
  "top middle",
  "top right",
  "middle left",
  "centre",
  "middle right",
  "bottom left",
  "bottom middle",
  "bottom right",
];
const RU_SECTORS = [
  "слева вверху",
  "вверху",
  "справа вверху",
  "слева",
  "в центре",
  "справа",
  "слева внизу",
  "внизу",
  "справа внизу",
];

export const words = translated(
  {
    board: "Board",
    sectors: EN_SECTORS,
    free: "free",
    owners: { mine: "yours", theirs: "the opponent’s" },
    yourHand: "Your hand",
    theirHand: "The opponent’s hand",
    raceBonus: "A played card has +1 against a hostile race",
    chooseFirst: "Choose a card first.",
    /** @type {(play: Play, board: Board) => string} */
    narrate: ({ card, sector, clashes }, board) =>
      [
        `${card.name}, ${EN_SECTORS[sector]}.`,
        ...clashes.map(
          (clash) =>
            `${board[clash.sector]?.card.name} ${clash.captured ? "is captured" : "holds"}: ${attack(clash)} against ${clash.defence}.`,
        ),
      ].join(" "),
  },
  {
    board: "Поле",
    sectors: RU_SECTORS,
    free: "свободно",
    owners: { mine: "ваша", theirs: "карта соперника" },
    yourHand: "Ваша рука",
    theirHand: "Рука соперника",
    raceBonus: "У карты, которой ходят, +1 против враждебной расы",
    chooseFirst: "Сначала выберите карту.",
    narrate: ({ card, sector, clashes }, board) =>
      [
        `${card.name} — ${RU_SECTORS[sector]}.`,
        ...clashes.map(
          (clash) =>
            `Карта «${board[clash.sector]?.card.name}» ${clash.captured ? "захвачена" : "устояла"}: ${attack(clash)} против ${clash.defence}.`,
        ),
      ].join(" "),
  },
);
