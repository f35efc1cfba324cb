/** Copying a link and saving a file. */
import { h } from "../core/dom.js";
import { common } from "../i18n/common.js";
import { button } from "./controls.js";

/** @type {(label: string, path: string) => HTMLElement} */
export function linkToCopy(label, path) {
  const value = `${location.origin}/#${path}`;
  /** @type {HTMLInputElement} */
  const input = h("input", { readonly: true, value, "aria-label": label, onfocus: () => input.select() });
  const outcome = h("small", { role: "status" });
  const copy = button(
    common.copy,
    async () => {
      try {
        await navigator.clipboard.writeText(value);
        outcome.textContent = common.copied;
      } catch {
        input.focus();
        outcome.textContent = common.copyByHand;
      }
    },
    "primary",
  );
  return h("div", "field", h("div", "joined", input, copy), outcome);
}

/** @type {(name: string, content: unknown) => void} */
export function saveJson(name, content) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 2)], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
