/** @import { Booster, Match } from "../core/types.js" */
/** @import { Finding } from "./checks.js" */
import { h, icon } from "../core/dom.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { saveJson } from "../ui/handover.js";
import { words } from "../words/fairness.js";
import { checkDraw } from "./checks.js";

const ICONS = { fair: "check", consistent: "check", failed: "close", unchecked: "question" };

/** The verdict on a draw, which opens into its reasons and the proof. @param {Booster | Match} draw */
export function fairnessSeal(draw) {
  const seal = h("div", { class: "verdict", role: "status" }, words.checking);
  const file = `morigard-${"seats" in draw ? "match" : "booster"}-${draw.id.slice(0, 8)}.json`;

  /** @param {Finding} finding */
  function explain({ verdict, checks, pledge }) {
    const against = pledge ? ` --commitment ${pledge.commitment} --nonce ${pledge.nonce}` : "";
    openDialog(
      words.verdicts[verdict],
      "",
      h("p", "", words.meanings[verdict]),
      checks.length > 0 &&
        h(
          "ul",
          "checks",
          checks.map(([check, held]) =>
            h(
              "li",
              held ? "good" : "bad",
              icon(held ? "check" : "close"),
              h("span", "", !held && `${words.untrue} `, words.checks[check]),
            ),
          ),
        ),
      h("p", "quiet", words.elsewhere),
      h("code", "", `morigard verify ${file}${against}`),
      button([icon("save"), words.save], () => saveJson(file, draw), "primary"),
    );
  }

  /** @param {Finding} finding */
  function show(finding) {
    const label = [icon(ICONS[finding.verdict]), words.verdicts[finding.verdict]];
    seal.replaceChildren(button(label, () => explain(finding), `small seal ${finding.verdict}`));
  }

  checkDraw(draw).then(show);
  return seal;
}
