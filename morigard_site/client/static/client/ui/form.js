/** @import { Attributes, Child } from "../core/dom.js" */
import { ApiError } from "../core/api.js";
import { find, h } from "../core/dom.js";
import { errorMessage } from "./notices.js";

let fields = 0;

/** With `rows`, it takes several lines. @type {(label: string, name: string, attributes?: Attributes, hint?: string) => HTMLElement} */
export function field(label, name, attributes = {}, hint = "") {
  const id = `field-${fields++}`;
  return h(
    "div",
    "field",
    h("label", { for: id }, label),
    h(attributes.rows ? "textarea" : "input", {
      id,
      name,
      required: true,
      "aria-describedby": hint && `${id}-hint`,
      ...attributes,
    }),
    hint && h("small", { id: `${id}-hint` }, hint),
  );
}

/** Show what is wrong with a value right under it. @type {(input: HTMLElement, messages?: string[]) => void} */
function markInput(input, messages) {
  const id = `${input.id}-problem`;
  document.getElementById(id)?.remove();
  input.ariaInvalid = String(Boolean(messages));
  input.setAttribute("aria-errormessage", id);
  if (messages) input.after(h("p", { id, class: "problem", role: "alert" }, messages.join(" ")));
}

/**
 * A form that ignores submits while it is sending. An error keeps the input and marks the invalid fields.
 * @type {(content: Child[], label: string, send: (values: Record<string, string>) => unknown, kind?: string) => HTMLFormElement}
 */
export function form(content, label, send, kind = "primary") {
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = h("button", `button ${kind}`, label);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    problem.textContent = "";
    const inputs = [...element.querySelectorAll("input"), ...element.querySelectorAll("textarea")];
    /** @type {Record<string, string[]>} */
    let errors = {};
    try {
      await send(Object.fromEntries(inputs.map((input) => [input.name, input.value])));
    } catch (error) {
      if (error instanceof ApiError) errors = error.problem.errors ?? {};
      const names = Object.keys(errors);
      const elsewhere = names.filter((name) => !inputs.some((input) => input.name === name));
      problem.textContent = names.length ? elsewhere.flatMap((name) => errors[name]).join(" ") : errorMessage(error);
    }
    for (const input of inputs) markInput(input, errors[input.name]);
    find(element, "[aria-invalid=true]")?.focus();
    if (problem.textContent) problem.scrollIntoView({ block: "nearest" });
    submit.ariaBusy = null;
  }

  const element = h("form", { class: "stack", onsubmit }, ...content, problem, submit);
  return element;
}
