/**
 * The client's own types. The API's types are generated into types.js.
 * @import { Card, Game, Move } from "./types.js"
 *
 * @typedef {Game["board"]} Board
 * @typedef {Omit<Move, "card"> & {card: Card}} Play A move with the whole card instead of its code.
 *
 * @typedef {object} ScreenContext What the router passes to a screen.
 * @property {string} route The first part of the address.
 * @property {string} id The second part, or "".
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Fires when the player leaves the screen.
 */
export {};
