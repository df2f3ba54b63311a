// Strategies and models side by side.

import { api, download } from "../api.js";
import { pageHeading } from "../controls.js";
import { fill, h, submitOnControlEnter } from "../dom.js";
import { attempt, follow, notice } from "../feedback.js";
import { t } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { templateEditor } from "./editor.js";
import { compareForm } from "./form.js";
import { matrix } from "./matrix.js";

export async function comparePage({ signal }) {
  const [setup, strategies] = await Promise.all([api.get("setup"), api.get("strategies")]);
  const [exported, status, results] = [h("div"), h("div"), h("div")];
  const form = compareForm(setup, strategies);

  async function show({ id, request }) {
    const table = matrix(request);
    fill(results, table.element);
    await follow(id, status, signal, table.take).finally(table.end);
  }

  const compare = attempt(status, async () => {
    const request = form.request(editor.draft());
    const { id } = await api.post("comparisons", request);
    remember("comparison", { id, request });
    const shown = show({ id, request });
    status.parentElement.scrollIntoView({ block: "nearest" });
    await shown;
  });
  const exportSpec = attempt(exported, async () => {
    await download("comparisons/spec", { body: form.request(editor.draft()) });
    fill(exported, notice("good", t("Unzip it, then run:"), " ", h("code", "transcreate eval run comparison.toml")));
  });
  const editor = templateEditor(strategies, form, compare);

  const exportButton = h("button", { type: "button", onclick: exportSpec }, t("Export as an ablation"));
  form.element.append(h("div.actions", h("button.primary", t("Compare")), exportButton), exported);
  form.element.addEventListener("submit", compare);
  form.element.addEventListener("keydown", submitOnControlEnter);

  // The last comparison comes back for as long as the server has it.
  const last = recall("comparison");
  if (last && (await api.get(`jobs/${last.id}`, { after: Number.MAX_SAFE_INTEGER }).catch(() => remember("comparison", null)))) {
    attempt(status, () => show(last))();
  }
  return h(
    "div.wide.stack",
    pageHeading(t("Compare"), t("Strategies and models side by side, with the evidence, the prompt and the cost.")),
    form.element,
    editor.element,
    h("div.stack", status, results),
  );
}
