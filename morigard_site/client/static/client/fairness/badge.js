/** @import { Booster, Match } from "../core/types.js" */
/** @import { CheckResult } from "./checks.js" */
import { h, icon } from "../core/dom.js";
import { words } from "../i18n/fairness.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { saveJson } from "../ui/sharing.js";
import { checkDraw } from "./checks.js";

const ICONS = { fair: "check", consistent: "check", failed: "close", unchecked: "question" };

/** @param {CheckResult["checks"][number]} result */
function checkItem([check, passed]) {
  const text = h("span", "", !passed && `${words.untrue} `, words.checks[check]);
  return h("li", passed ? "good" : "bad", icon(passed ? "check" : "close"), text);
}

/** A button with the verdict on a draw. It opens the list of checks and the proof. @param {Booster | Match} draw */
export function fairnessBadge(draw) {
  const badge = h("div", { class: "verdict", role: "status" }, words.checking);
  const file = `morigard-${"seats" in draw ? "match" : "booster"}-${draw.id.slice(0, 8)}.json`;

  /** @param {CheckResult} result */
  function explain({ verdict, checks, note }) {
    const noteOptions = note ? ` --commitment ${note.commitment} --nonce ${note.nonce}` : "";
    openDialog(
      words.verdicts[verdict],
      "",
      h("p", "", words.meanings[verdict]),
      checks.length > 0 && h("ul", "checks", checks.map(checkItem)),
      h("p", "quiet", words.elsewhere),
      h("code", "", `morigard verify ${file}${noteOptions}`),
      button([icon("save"), words.save], () => saveJson(file, draw), "primary"),
    );
  }

  /** @param {CheckResult} result */
  function show(result) {
    const label = [icon(ICONS[result.verdict]), words.verdicts[result.verdict]];
    badge.replaceChildren(button(label, () => explain(result), `small seal ${result.verdict}`));
  }

  checkDraw(draw).then(show);
  return badge;
}
