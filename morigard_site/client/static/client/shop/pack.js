import { asset, h } from "../core/dom.js";
import { common } from "../i18n/common.js";

/** A sealed booster, in two pieces so that it can be torn. */
export const sealedPack = () =>
  h(
    "span",
    { class: "pack", "aria-hidden": "true" },
    h("span", "strip"),
    h(
      "span",
      "wrapper",
      h("img", { src: asset("images/crest.svg"), alt: "", draggable: "false" }),
      h("b", "", common.morigard),
      h("i", "", "✦ ✦ ✦ ✦ ✦"),
    ),
  );
