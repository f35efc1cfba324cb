/** @import { CardSet } from "../core/types.js" */
import { BASE_SET } from "../core/constants.js";
import { asset, h } from "../core/dom.js";
import { common } from "../i18n/common.js";

/** An expansion with no picture has its name on the wrapper, and a colour that follows from its code. @param {CardSet} set */
function plainWrapper({ code, name }) {
  const title = code === BASE_SET ? h("b", "", common.morigard) : h("b", "set-name", name);
  const crest = h("img", { src: asset("images/crest.svg"), alt: "", draggable: "false" });
  const wrapper = h("span", "wrapper", crest, title, h("i", "", "✦ ✦ ✦ ✦ ✦"));
  const hue = [...code].reduce((sum, letter) => ((sum + letter.charCodeAt(0)) * 137) % 360, 0);
  if (code !== BASE_SET) wrapper.style.setProperty("--foil", `hsl(${hue} 50% 38%), hsl(${hue} 60% 14%) 75%`);
  return wrapper;
}

/** @param {string} src */
const picturedWrapper = (src) =>
  h("span", "wrapper", h("img", { class: "picture", loading: "lazy", src, alt: "", draggable: "false" }));

/** A sealed booster, in two pieces so that it can be torn. @param {CardSet} set */
export const sealedPack = (set) =>
  h(
    "span",
    { class: "pack", "aria-hidden": "true" },
    h("span", "strip"),
    set.art ? picturedWrapper(set.art) : plainWrapper(set),
  );
