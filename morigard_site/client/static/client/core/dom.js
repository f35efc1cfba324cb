/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Make an element. Strings become text nodes, never markup, so user input cannot inject HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes A string is the class. A function is an event listener, such as `onclick`.
 * @param {Child[]} children
 */
export function h(tag, attributes = "", ...children) {
  const element = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes || null } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's content. Focus stays on the control that has the same `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  if (key) find(element, `[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** @type {(within: Element, selector: string) => HTMLElement | null} */
export const find = (within, selector) => within.querySelector(selector);

/** The URL of one of the client's static files. @param {string} path */
export const asset = (path) => new URL(`../${path}`, import.meta.url).pathname;

/** @param {string} name A symbol of images/icons.svg. */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  use.setAttribute("href", `${asset("images/icons.svg")}#${name}`);
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}
