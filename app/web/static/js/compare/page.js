// Strategies and models side by side.

import { api, download } from "../api.js";
import { pageHeading } from "../controls.js";
import { fill, h, submitOnControlEnter } from "../dom.js";
import { attempt, notice } from "../feedback.js";
import { t } from "../i18n.js";
import { follow, latestJob } from "../jobs.js";
import { templateEditor } from "./editor.js";
import { compareForm } from "./form.js";
import { matrix } from "./matrix.js";

export async function comparePage({ signal }) {
  const [setup, strategies] = await Promise.all([api.get("setup"), api.get("strategies")]);
  const [exported, problem, status, results] = [h("div"), h("div"), h("div"), h("div")];
  const form = compareForm(setup, strategies);

  const start = await latestJob("comparisons", status, signal, (id, request, watching) => {
    const table = matrix(request);
    fill(results, table.element);
    return follow(id, status, watching, table.take).finally(table.end);
  });
  const compare = attempt(problem, async () => {
    await start(form.request(editor.draft()));
    status.parentElement.scrollIntoView({ block: "nearest" });
  });
  const exportSpec = attempt(exported, async () => {
    await download("comparisons/spec", { body: form.request(editor.draft()) });
    fill(
      exported,
      notice("good", t("Unzip it, then run:"), " ", h("code", "transcreate eval run comparison.toml")),
    );
  });
  const editor = templateEditor(strategies, form, compare);

  const exportButton = h("button", { type: "button", onclick: exportSpec }, t("Export as an ablation"));
  form.element.append(h("div.actions", h("button.primary", t("Compare")), exportButton), exported);
  form.element.addEventListener("submit", compare);
  form.element.addEventListener("keydown", submitOnControlEnter);

  return h(
    "div.wide.stack",
    pageHeading(
      t("Compare"),
      t("Strategies and models side by side, with the evidence, the prompt and the cost."),
    ),
    form.element,
    editor.element,
    h("div.stack", problem, status, results),
  );
}
