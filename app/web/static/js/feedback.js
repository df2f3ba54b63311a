// Telling the person what happened: notices, toasts, dialogs and a job's progress.

import { api, watch } from "./api.js";
import { fill, h } from "./dom.js";
import { said, t } from "./i18n.js";

const TOAST_MILLISECONDS = 8000;

export const notice = (kind, ...content) => h(`p.notice.${kind}`, { role: kind === "bad" && "alert" }, content);

export function toast(message, { kind = "plain", undo } = {}) {
  const dismiss = () => element.remove();
  const element = h(
    `div.toast.${kind}`,
    h("span", message),
    undo && h("button.link", { onclick: () => (dismiss(), undo()) }, t("Undo")),
    h("button.link", { onclick: dismiss, "aria-label": t("Close") }, "✕"),
  );
  document.querySelector(".toasts").append(element);
  if (kind !== "bad") setTimeout(dismiss, TOAST_MILLISECONDS);
}

/** Resolves, once it is closed, to the value of the button that closed it. */
export function dialog(title, ...content) {
  const close = h("button.link", { onclick: () => element.close(), "aria-label": t("Close") }, "✕");
  const element = h("dialog", { "aria-label": title, closedby: "any" }, h("header", h("h2", title), close), content);
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) =>
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue);
    }),
  );
}

export async function confirmed(title, explanation, action) {
  const answer = (value) => (event) => event.target.closest("dialog").close(value);
  const buttons = h(
    "div.actions",
    h("button.primary", { onclick: answer("yes") }, action),
    h("button", { onclick: answer(""), autofocus: true }, t("Cancel")),
  );
  return (await dialog(title, h("p", explanation), buttons)) === "yes";
}

/** Shows a job's progress in `place`, with a way to cancel, and returns the job as it ended. */
export async function follow(id, place, signal, takeResults = () => {}) {
  const [bar, stage] = [h("progress", { "aria-label": t("Progress") }), h("span.faint", t("Starting…"))];
  const cancel = h("button", { type: "button", onclick: () => api.delete(`jobs/${id}`) }, t("Cancel"));
  fill(place, h("div.job", bar, stage, cancel));
  const report = (job) => {
    takeResults(job.results);
    if (!job.total) return;
    Object.assign(bar, { max: job.total, value: job.done });
    fill(stage, `${said(job.stage)} · ${t("{done} of {total}", job)}`);
  };
  const job = await watch(id, report, signal).finally(() => fill(place));
  if (job.state === "failed") fill(place, notice("bad", said(job.error)));
  if (job.state === "cancelled") fill(place, notice("plain", t("Cancelled. Answers already paid for are saved.")));
  return job;
}

/** A handler that shows its own failure in `place`, and ignores a second press while it works. */
export function attempt(place, action) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    fill(place);
    try {
      await action(event);
    } catch (error) {
      if (error.name !== "AbortError") fill(place, notice("bad", error.message));
    } finally {
      busy = false;
    }
  };
}
