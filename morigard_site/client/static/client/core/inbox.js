/**
 * What waits in the player's inbox. It is known from the event stream alone, because a message to everyone would
 * otherwise make every open game ask the server at the same moment.
 */
import { forEachPlayer, listen } from "./events.js";

/** A message's version in an `inbox` event. */
export const STAGES = { unread: 1, giftWaiting: 2, done: 3, gone: 4 };

/** By message id. @type {Map<string, number>} */
export const stages = new Map();

/** Dispatches `change` whenever a stage is set. */
export const inboxChanges = new EventTarget();

/** @type {(id: string, stage: number) => void} */
export function setStage(id, stage) {
  if (stage <= (stages.get(id) ?? 0)) return;
  stages.set(id, stage);
  inboxChanges.dispatchEvent(new Event("change"));
}

/** @param {number} stage */
export const countAt = (stage) => [...stages.values()].filter((each) => each === stage).length;

forEachPlayer((_playerId, signal) => {
  listen({ onMessage: setStage }, signal);
  signal.addEventListener("abort", () => {
    stages.clear();
    inboxChanges.dispatchEvent(new Event("change"));
  });
});
