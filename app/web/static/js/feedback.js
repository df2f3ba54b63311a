// Telling the person what happened: notices, toasts and dialogs.

import { fill, h } from "./dom.js";
import { t } from "./i18n.js";

const TOAST_MILLISECONDS = 8000;

export const notice = (kind, ...content) =>
  h(`p.notice.${kind}`, { role: kind === "bad" && "alert" }, content);

export function toast(message, { kind = "plain", undo } = {}) {
  const dismiss = () => element.remove();
  const element = h(
    `div.toast.${kind}`,
    h("span", message),
    undo && h("button.link", { onclick: () => (dismiss(), undo()) }, t("Undo")),
    h("button.link", { onclick: dismiss, "aria-label": t("Close") }, "✕"),
  );
  const toasts = document.querySelector(".toasts");
  [...toasts.children].find((other) => other.textContent === element.textContent)?.remove();
  toasts.append(element);
  if (kind !== "bad") setTimeout(dismiss, TOAST_MILLISECONDS);
}

/** Resolves, once it is closed, to the value of the button that closed it. */
export function dialog(title, ...content) {
  const close = h("button.link", { onclick: () => element.close(), "aria-label": t("Close") }, "✕");
  const element = h(
    "dialog",
    { "aria-label": title, closedby: "any" },
    h("header", h("h2", title), close),
    content,
  );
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
