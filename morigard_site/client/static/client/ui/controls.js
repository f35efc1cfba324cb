/** @import { Attributes, Child } from "../core/dom.js" */
import { getPage } from "../core/api.js";
import { h } from "../core/dom.js";
import { common } from "../i18n/common.js";
import { clearError, showError } from "./notices.js";

/**
 * A button that ignores clicks while its action runs, and shows any error.
 * @type {(label: Child, act: () => unknown, kind?: string, attributes?: Attributes) => HTMLButtonElement}
 */
export function button(label, act, kind = "", attributes = {}) {
  /** @param {MouseEvent} event */
  async function onclick(event) {
    // A fast server can answer between the two clicks of a double click, so checking `ariaBusy` is not enough.
    if (element.ariaBusy || event.detail > 1) return;
    element.ariaBusy = "true";
    clearError();
    try {
      await act();
    } catch (error) {
      showError(error);
    } finally {
      element.ariaBusy = null;
    }
  }
  const element = h("button", { type: "button", class: `button ${kind}`, onclick, ...attributes }, label);
  return element;
}

/** @type {(label: Child, path: string, kind?: string) => HTMLAnchorElement} */
export const linkButton = (label, path, kind = "") => h("a", { class: `button ${kind}`, href: `#${path}` }, label);

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const panel = (title, ...content) => h("section", "panel", h("h2", "", title), ...content);

/** @type {(title: string, lead?: string) => HTMLElement} */
export const heading = (title, lead) => h("header", "heading", h("h1", "", title), lead && h("p", "", lead));

let groups = 0;

/**
 * A row of radio buttons.
 * @type {(legend: string, labels: Record<string, string>, chosen: string, onChange: (value: string) => void) => HTMLElement}
 */
export function radioGroup(legend, labels, chosen, onChange) {
  const name = `choice-${groups++}`;
  const options = Object.entries(labels).map(([value, label]) =>
    h(
      "label",
      "",
      h("input", { type: "radio", name, checked: value === chosen, onchange: () => onChange(value) }),
      h("span", "", label),
    ),
  );
  return h("fieldset", "choice", h("legend", "", legend), h("div", "", options));
}

/** @type {(label: string, options: [string, string][], chosen: string, onChange: (value: string) => void) => HTMLElement} */
export function dropdown(label, options, chosen, onChange) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const select = h("select", "", items);
  select.addEventListener("change", () => onChange(select.value));
  return h("label", "field", h("span", "", label), select);
}

/** @type {(label: string, checked: boolean, onChange: (checked: boolean) => void) => HTMLElement} */
export const checkbox = (label, checked, onChange) =>
  h(
    "label",
    "tick",
    h("input", { type: "checkbox", checked, onchange: (event) => onChange(event.target.checked) }),
    label,
  );

/** @type {(columns: string[], body: HTMLElement) => HTMLElement} */
export function dataTable(columns, body) {
  const headers = columns.map((column) => h("th", { scope: "col" }, column));
  return h("table", "", h("thead", "", h("tr", "", headers)), body);
}

/**
 * A paginated API list as a table, with a button for the next page.
 * @type {(path: string, columns: string[], row: (item: any) => HTMLElement, empty: string) => Promise<HTMLElement>}
 */
export async function pagedTable(path, columns, row, empty) {
  let { results, next } = await getPage(path);
  if (!results.length) return h("p", "quiet", empty);
  const body = h("tbody", "", results.map(row));
  const more = button(
    common.showMore,
    async () => {
      ({ results, next } = await getPage(next ?? path));
      body.append(...results.map(row));
      more.hidden = !next;
    },
    "small",
    { hidden: !next },
  );
  return h("div", "stack", dataTable(columns, body), more);
}
