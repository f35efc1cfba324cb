import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { translated } from "../core/language.js";
import { supportContact } from "./contact.js";

const words = translated(
  { terms: "Terms of use", privacy: "Privacy policy" },
  { terms: "Условия использования", privacy: "Политика конфиденциальности" },
);

/** The operator's terms, privacy policy and support contact, where there are any. */
export function legalLinks() {
  const links = h("p", "row legal");
  /** @type {(href: string | null, text: string) => HTMLElement | null} */
  const link = (href, text) => (href ? h("a", { href, target: "_blank", rel: "noopener" }, text) : null);
  get("/site").then(
    ({ terms_url, privacy_url, support_contact }) =>
      fill(links, link(terms_url, words.terms), link(privacy_url, words.privacy), supportContact(support_contact)),
    () => {}, // the form beside them reports a lost connection
  );
  return links;
}
