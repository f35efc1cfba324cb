/** @import { Card } from "../core/types.js" */
/** @import { Board, Play } from "../core/client-types.js" */
/** @import { Owner } from "../ui/card.js" */
import { fill, find, h } from "../core/dom.js";
import { animate, slideChildren } from "../core/motion.js";
import { words } from "../i18n/table.js";
import { cardBack, cardFace } from "../ui/card.js";
import { showCloseup } from "../ui/closeup.js";
import { animateClash, animatePlacement } from "./animations.js";
import { BoardView } from "./board.js";
import { makeDraggable } from "./drag.js";

/** @typedef {{onPlay: (card: Card, sector: number) => void, only?: number[]}} Turn */

/** A card in a hand that the player can only look at. @type {(card: Card, owner: Owner) => HTMLElement} */
const closeupButton = (card, owner) =>
  h(
    "button",
    { class: "held", "data-key": card.code, title: card.name, onclick: () => showCloseup(card) },
    cardFace(card, owner),
  );

/**
 * The board and both hands. Lets the player choose a move by pointer or keyboard.
 * Pressing a card that cannot be played shows it at full size.
 */
export class Table {
  /** Set for a finished match, in which no card can be picked up. It applies from the next `show`. */
  readOnly = false;
  /** @type {Card[]} */
  #hand = [];
  /** @type {Card | null} */
  #chosen = null;
  /** @type {Turn | null} */
  #turn = null;

  /** @param {number} you The seat shown in green. @param {AbortSignal} signal */
  constructor(you, signal) {
    this.you = you;
    this.view = new BoardView(you, (sector, event) => this.#press(sector, event));
    this.mine = h("div", { class: "rack mine", role: "group", "aria-label": words.yourHand });
    this.theirs = h("div", { class: "rack theirs", role: "group", "aria-label": words.theirHand });
    this.narration = h("p", { class: "unseen", "aria-live": "polite" });
    this.parts = [this.theirs, this.view.element, this.mine, this.narration];
    addEventListener("keydown", (event) => this.#shortcut(event), { signal });
  }

  /** @param {{board: Board, mine: Card[], theirs: (Card | null)[], last?: Play | null}} position Null is a hidden card. */
  show({ board, mine, theirs, last = null }) {
    this.view.show(board);
    this.view.mark(last);
    this.#hand = this.readOnly ? [] : mine;
    fill(
      this.mine,
      mine.map((card) => (this.readOnly ? closeupButton(card, "mine") : this.#handle(card))),
    );
    fill(
      this.theirs,
      theirs.map((card) => (card ? closeupButton(card, "theirs") : h("span", "held", cardBack("theirs")))),
    );
    // Never taken off again, so that the layout stays the same when the hand runs out.
    if (theirs.some(Boolean)) this.theirs.classList.add("revealed");
    this.#choose(this.#hand.find(({ code }) => code === this.#chosen?.code) ?? null);
  }

  /** Mark a move that would have been better than the last one, or with null clear the marks. @param {Omit<Play, "clashes"> | null} move */
  markBetter(move) {
    this.view.markBetter(move);
    for (const part of this.parts) find(part, ".better-card")?.classList.remove("better-card");
    if (!move) return;
    // If it is not in the hand, it is the card that was played.
    const marked = this.#held(move) ?? find(this.view.element, ".last");
    marked?.classList.add("better-card");
  }

  /** Begin the player's turn, or with null end it. A card can be picked up beforehand. @param {Turn | null} turn */
  setTurn(turn) {
    this.#turn = turn;
    this.mine.classList.toggle("to-move", Boolean(turn));
    this.#choose(this.#chosen);
  }

  /** Move a card from its hand to the board, unless it is there already. @param {Omit<Play, "clashes">} play */
  async moveToBoard(play) {
    if (this.view.board[play.sector]?.card.code === play.card.code) return;
    const rack = this.#rack(play.seat);
    const held = this.#held(play) ?? rack.lastElementChild;
    const from = held?.getBoundingClientRect();
    slideChildren(rack, () => held?.remove());
    await animatePlacement(this.view, play, from);
  }

  /** @param {Play} play @param {() => void} [afterEach] Called whenever the count of sectors may have changed. */
  async play(play, afterEach) {
    await this.moveToBoard(play);
    afterEach?.();
    this.narration.textContent = words.narrate(play, this.view.board);
    for (const clash of play.clashes) {
      await animateClash(this.view, play, clash);
      afterEach?.();
    }
  }

  /** Fan both hands out, as at the start of a game. */
  deal() {
    for (const rack of [this.mine, this.theirs]) {
      for (const [n, held] of [...rack.children].entries()) {
        const hidden = { opacity: 0, transform: "translateY(40px) rotate(-10deg) scale(.6)" };
        animate(
          held,
          [hidden, { ...hidden, offset: n / (n + 4), easing: "ease-out" }, { opacity: 1, transform: "none" }],
          400 + n * 100,
          "linear",
        );
      }
    }
  }

  /** @param {number} seat */
  #rack(seat) {
    return seat === this.you ? this.mine : this.theirs;
  }

  /** @param {{card: Card, seat: number}} move */
  #held({ card, seat }) {
    return find(this.#rack(seat), `[data-key="${CSS.escape(card.code)}"]`);
  }

  /** @param {Card} card */
  #handle(card) {
    // `detail` is 0 for a click made with the keyboard; focus then moves to the board.
    const onclick = (/** @type {MouseEvent} */ event) => this.#choose(card, event.detail === 0);
    const handle = h(
      "button",
      { class: "held", "data-key": card.code, title: card.name, "aria-pressed": "false", onclick },
      cardFace(card, "mine"),
    );
    makeDraggable(handle, { onLift: () => this.#choose(card), onDrop: (sector) => this.#place(sector) });
    return handle;
  }

  /** @param {Card | null} card */
  #choose(card, focusBoard = false) {
    this.#chosen = card;
    this.mine.dataset.chosen = card?.name ?? "";
    for (const held of this.mine.querySelectorAll("[aria-pressed]"))
      held.ariaPressed = String(held.getAttribute("data-key") === card?.code);
    this.view.highlight(this.#turn && card, this.#turn?.only);
    if (focusBoard) find(this.view.element, ".open")?.focus();
  }

  /** @param {number} sector @param {MouseEvent} event */
  #press(sector, event) {
    const placed = this.view.board[sector];
    if (!placed) this.#place(sector);
    // The second click of a double click lands on the card that the first one has played.
    else if (event.detail < 2) showCloseup(placed.card);
  }

  /** @param {number} sector */
  #place(sector) {
    const [turn, card] = [this.#turn, this.#chosen];
    if (!turn || this.view.board[sector]) return;
    if (!card) {
      this.narration.textContent = words.chooseFirst;
      animate(this.mine, { translate: ["0 0", "0 -10px", "0 0", "0 -5px", "0 0"] }, 500);
    } else if (this.view.sectors[sector].matches(".open")) {
      this.#chosen = null;
      this.setTurn(null);
      turn.onPlay(card, sector);
    }
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || find(document.body, "dialog, input:focus")) return;
    const card = this.#hand[Number(event.key) - 1];
    if (card) this.#choose(card, true);
    else if (event.key === "Escape") this.#choose(null);
    // The card was taken before the turn came, or with the pointer, so the focus has yet to reach the board.
    else if (event.key.startsWith("Arrow") && this.#turn && this.#chosen && !event.defaultPrevented) {
      event.preventDefault();
      this.#choose(this.#chosen, true);
    }
  }
}
