// A run's report: the same page that the command line writes, scored afresh.

import { api, download, url } from "../api.js";
import { backLink, pageHeading, pills } from "../controls.js";
import { h } from "../dom.js";
import { downloads } from "../downloads.js";
import { t } from "../i18n.js";
import { runFacts } from "./list.js";

/** The report runs no script of its own, so its frame is fitted to it from here. */
function fit(frame) {
  const page = frame.contentDocument?.documentElement;
  frame.removeAttribute("aria-busy");
  if (!page) return;
  page.classList.add("framed");
  new ResizeObserver(() => (frame.style.height = `${page.offsetHeight}px`)).observe(page);
}

export async function reportPage(_, id) {
  const run = await api.get(`runs/${id}`);
  const path = `runs/${id}/report`;
  // The first metric leads the charts, so the run's own come first.
  const offered = [...new Set([...run.metrics, ...run.offered_metrics])];
  const metric = () => new FormData(metrics).getAll("metric");
  const onchange = () => {
    frame.setAttribute("aria-busy", "true");
    frame.contentWindow.location.replace(url(path, { metric: metric() }));
  };
  const metrics = h("form", { onchange }, pills("checkbox", "metric", offered, run.metrics));
  const frame = h("iframe.card", {
    src: url(path),
    title: t("Report"),
    sandbox: "allow-same-origin",
    "aria-busy": "true",
    onload: () => fit(frame),
  });
  const rated =
    run.ratings > 0 &&
    `${t("{n} rating|{n} ratings", { n: run.ratings })} · ${t("{n} rater|{n} raters", { n: run.raters })}`;
  return h(
    "div.wide.stack",
    backLink("#/runs", t("Runs")),
    pageHeading(
      run.name,
      [runFacts(run), rated].filter(Boolean).join(" · "),
      run.translates && h("a.button.primary", { href: `#/runs/${id}/rate` }, t("Rate blind")),
      rated && h("button", { onclick: () => download(`runs/${id}/ratings`) }, t("Export ratings")),
      downloads(run.formats, (format) => [path, { query: { format, metric: metric() } }]),
    ),
    h("details", h("summary", t("Metrics")), metrics),
    frame,
  );
}
