import { common } from "../i18n/common.js";

let prefix = "";

/** Name the tab after the screen's element with `data-title`, or else its heading. */
export function updateTitle() {
  const screen = document.querySelector("main [data-title]") ?? document.querySelector("main h1");
  // A prefix such as "(2) Your turn" may already say what the screen would.
  const parts = [screen?.textContent, common.morigard].filter((part) => part && !prefix.endsWith(part));
  document.title = [...new Set([prefix, ...parts])].filter(Boolean).join(" · ");
}

/** Put a text first in the title, on every screen. @param {string} text */
export function setTitlePrefix(text) {
  prefix = text;
  updateTitle();
}
