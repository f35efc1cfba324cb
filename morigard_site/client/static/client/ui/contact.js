import { h } from "../core/dom.js";
import { translated } from "../core/language.js";

const words = translated({ support: "Support" }, { support: "Поддержка" });

/** The operator's support contact, as a link if it is an e-mail address or a URL. @param {string | null} [contact] */
export function supportContact(contact) {
  if (!contact) return undefined;
  const href = /^https?:\/\/\S+$/.test(contact) ? contact : /^[^\s@]+@[^\s@]+$/.test(contact) && `mailto:${contact}`;
  return h(
    "span",
    "",
    `${words.support}: `,
    href ? h("a", { href, target: "_blank", rel: "noopener" }, contact) : contact,
  );
}
