// The ablations that have been run.

import { api } from "../api.js";
import { pageHeading } from "../controls.js";
import { h } from "../dom.js";
import { attempt } from "../feedback.js";
import { when } from "../format.js";
import { t } from "../i18n.js";
import { follow } from "../jobs.js";
import { go } from "../router.js";

export const runFacts = (run) => `${t("Run {id}", { id: String(run.id) })} · ${when(run.started)}`;

export async function runsPage({ signal }) {
  const runs = await api.get("runs");
  const status = h("div");
  const runSample = attempt(status, async () => {
    const job = await follow((await api.post("runs/sample")).id, status, signal);
    if (job.state === "done") go(`#/runs/${(await api.get(`jobs/${job.id}`)).results[0]}`);
  });
  const listed = (run) =>
    h("li", h("a", { href: `#/runs/${run.id}` }, h("strong", run.name), h("span.faint", runFacts(run))));
  return h(
    "div.narrow.stack",
    pageHeading(t("Runs"), t("Read an ablation's report, or rate its translations blind.")),
    runs.length > 0 && h("ul.card.listing", runs.map(listed)),
    h(
      "section.card.stack",
      h("h2", runs.length ? t("Add a run") : t("No runs yet")),
      h("p.faint", t("Every ablation that you run on the command line appears here:")),
      h("pre", "transcreate eval run SPEC.toml"),
      h(
        "div.actions",
        h(runs.length ? "button" : "button.primary", { onclick: runSample }, t("Run the sample")),
        h("small", t("It is offline and free.")),
      ),
      status,
    ),
  );
}
