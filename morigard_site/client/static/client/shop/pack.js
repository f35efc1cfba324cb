import { asset, h } from "../core/dom.js";
import { say } from "../words/common.js";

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
      h("b", "", say.morigard),
      h("i", "", "✦ ✦ ✦ ✦ ✦"),
    ),
  );
