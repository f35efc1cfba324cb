/** @import { Child } from "../core/dom.js" */
import { h, icon } from "../core/dom.js";
import { common } from "../i18n/common.js";

/** A modal dialog, removed when it is closed or the address changes. @type {(title: string, kind: string, ...content: Child[]) => HTMLDialogElement} */
export function openDialog(title, kind, ...content) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: kind, "aria-label": title },
    h(
      "div",
      "stack",
      h("button", { class: "plain dismiss", "aria-label": common.close, onclick: close }, icon("close")),
      h("h2", "", title),
      ...content,
    ),
  );
  // A press on the backdrop closes it. Selecting text and letting go over the backdrop is a click on the dialog too.
  let pressedBackdrop = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedBackdrop = event.target === dialog;
  });
  dialog.addEventListener(
    "click",
    (event) => pressedBackdrop && event.target === dialog && event.detail < 2 && close(),
  );
  dialog.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    dialog.remove();
  });
  addEventListener("hashchange", close);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before something that cannot be undone. The question is withdrawn if `signal` fires.
 * @type {(question: string, detail: Child, confirmLabel: string, signal?: AbortSignal) => Promise<boolean>}
 */
export function confirmed(question, detail, confirmLabel, signal) {
  const dialog = openDialog(
    question,
    "centred",
    h("p", "", detail),
    h(
      "form",
      { method: "dialog", class: "row" },
      h("button", { class: "button", autofocus: true }, common.cancel),
      h("button", { class: "button danger", value: "yes" }, confirmLabel),
    ),
  );
  signal?.addEventListener("abort", () => dialog.close());
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
