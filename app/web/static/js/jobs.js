// Watching the server's jobs. Leaving a page stops the watch, and not the job.

import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { attempt, notice } from "./feedback.js";
import { said, t } from "./i18n.js";
import { recall, remember } from "./storage.js";

const SECONDS_BETWEEN_LOOKS = 0.25;

/** Shows a job's progress in `place`, hands over each result once, and returns the job as it ended. */
export async function follow(id, place, signal, takeResults = () => {}) {
  const bar = h("progress", { "aria-label": t("Progress") });
  const stage = h("span.faint", t("Starting…"));
  const cancel = h("button", { type: "button", onclick: () => api.delete(`jobs/${id}`) }, t("Cancel"));
  fill(place, h("div.job", bar, stage, cancel));

  let job;
  let after = 0;
  do {
    job = await api.get(`jobs/${id}`, { after, wait: SECONDS_BETWEEN_LOOKS }, signal);
    after += job.results.length;
    takeResults(job.results);
    if (job.done) Object.assign(bar, { max: job.total, value: job.done });
    else bar.removeAttribute("value");
    if (job.stage) fill(stage, said(job.stage), job.total > 0 && ` · ${t("{done} of {total}", job)}`);
  } while (job.state === "running");

  dispatchEvent(new Event("spent"));
  fill(
    place,
    job.state === "failed" && notice("bad", said(job.error)),
    job.state === "cancelled" && notice("plain", t("Cancelled. Answers already paid for are saved.")),
  );
  return job;
}

/**
 * A page's latest job, drawn by `show(id, request, signal)`. It comes back after a reload for as long as the
 * server has it. Returns a function that starts another, and cancels this one if it is still running.
 */
export async function latestJob(path, place, pageSignal, show) {
  const key = `latest of ${path}`;
  let latest = recall(key);
  let watching;

  function watch() {
    watching = new AbortController();
    attempt(place, () => show(latest.id, latest.request, AbortSignal.any([pageSignal, watching.signal])))();
  }

  const isKept = () => api.get(`jobs/${latest.id}`, { after: Number.MAX_SAFE_INTEGER }).catch(() => false);
  if (latest && (await isKept())) watch();
  else remember(key, null);

  return async (request) => {
    watching?.abort();
    if (watching) await api.delete(`jobs/${latest.id}`).catch(() => {});
    latest = { id: (await api.post(path, request)).id, request };
    remember(key, latest);
    watch();
  };
}
