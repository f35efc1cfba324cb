/** @import { Card } from "../core/types.js" */
/** @import { Board, Play } from "../core/client-types.js" */
import { BOARD_WIDTH, SECTOR_COUNT } from "../core/constants.js";
import { fill, find, h } from "../core/dom.js";
import { words } from "../i18n/table.js";
import { cardFace, describe } from "../ui/card.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: -BOARD_WIDTH, ArrowDown: BOARD_WIDTH, ArrowLeft: -1, ArrowRight: 1 };

/** @param {number} sector */
export const columnOf = (sector) => sector % BOARD_WIDTH;
/** @param {number} sector */
export const rowOf = (sector) => Math.floor(sector / BOARD_WIDTH);

/** The nine sectors. Display only: it has no game rules. */
export class BoardView {
  /** @type {Board} */
  board = Array(SECTOR_COUNT).fill(null);

  /** @param {number} you The seat shown in green. @param {(sector: number, event: MouseEvent) => void} onPress */
  constructor(you, onPress) {
    this.you = you;
    this.sectors = this.board.map((_, sector) =>
      h("button", {
        class: "sector",
        "data-sector": sector,
        onclick: (event) => onPress(sector, event),
        onkeydown: (event) => this.#step(event, sector),
      }),
    );
    this.marks = h("div", { class: "marks", "aria-hidden": "true" });
    this.element = h("div", { class: "board", role: "group", "aria-label": words.board }, this.sectors, this.marks);
    this.show(this.board);
  }

  /** @param {Board} board */
  show(board) {
    board.forEach((placed, sector) => {
      this.put(sector, placed);
    });
  }

  /** @param {number} sector @param {Board[number]} placed */
  put(sector, placed) {
    this.board = this.board.with(sector, placed);
    const element = this.sectors[sector];
    const owner = placed?.owner === this.you ? "mine" : "theirs";
    const label = `${words.sectors[sector]}: ${placed ? `${describe(placed.card)}, ${words.owners[owner]}` : words.free}`;
    if (element.ariaLabel === label) return;
    element.ariaLabel = label;
    element.classList.toggle("free", !placed);
    fill(element, placed && cardFace(placed.card, owner));
  }

  /** Highlight the sectors where a card may go, with a preview of it in each. @param {Card | null} card @param {number[]} [only] */
  highlight(card, only) {
    this.sectors.forEach((element, sector) => {
      const open = !this.board[sector] && (only?.includes(sector) ?? true);
      find(element, ".ghost")?.remove();
      element.classList.toggle("open", Boolean(card) && open);
      element.classList.toggle("beckons", Boolean(only) && open);
      if (card && open) element.append(h("span", { class: "ghost", "aria-hidden": "true" }, cardFace(card, "mine")));
    });
  }

  /** Outline a better move's sector, with a preview of its card if the sector is free. @param {Omit<Play, "clashes"> | null} move */
  markBetter(move) {
    find(this.element, ".preview")?.remove();
    for (const [sector, element] of this.sectors.entries())
      element.classList.toggle("better-sector", sector === move?.sector);
    if (!move || this.board[move.sector]) return;
    const face = cardFace(move.card, move.seat === this.you ? "mine" : "theirs");
    this.sectors[move.sector].append(h("span", { class: "preview", "aria-hidden": "true" }, face));
  }

  /** Mark the last move, and write each of its comparisons on the border where it was made. @param {Play | null} play */
  mark(play) {
    for (const [sector, element] of this.sectors.entries()) element.classList.toggle("last", sector === play?.sector);
    fill(
      this.marks,
      play?.clashes.map(({ sector, attack, bonus, defence, captured }) => {
        const sign = captured ? ">" : attack + bonus === defence ? "=" : "<";
        const mark = h(
          "span",
          `clash ${captured ? "won" : "held"} ${play.seat === this.you ? "mine" : "theirs"}`,
          attack,
          bonus > 0 && h("em", "", `+${bonus}`),
          h("i", "", sign),
          defence,
        );
        mark.style.setProperty("--column", String((columnOf(sector) + columnOf(play.sector)) / 2));
        mark.style.setProperty("--row", String((rowOf(sector) + rowOf(play.sector)) / 2));
        mark.classList.toggle("beside", Math.abs(sector - play.sector) === 1);
        mark.classList.toggle("inward", columnOf(sector) === BOARD_WIDTH - 1);
        return mark;
      }),
    );
  }

  /** @param {KeyboardEvent} event @param {number} sector */
  #step(event, sector) {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const offTheSide = Math.abs(step) === 1 && rowOf(sector + step) !== rowOf(sector);
    if (!offTheSide) this.sectors[sector + step]?.focus();
  }
}
