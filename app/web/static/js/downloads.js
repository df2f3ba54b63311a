// The Download button and its list of formats.

import { download } from "./api.js";
import { h } from "./dom.js";
import { toast } from "./feedback.js";
import { said, t } from "./i18n.js";

/** `request(format)` gives the path and options to fetch. */
export function downloads(formats, request, ...choices) {
  const purposes = {
    ".pdf": t("Document to print"),
    ".html": t("Web page"),
    ".png": t("Annotated photo"),
    ".jpg": t("Annotated photo"),
    ".xlsx": t("Excel workbook"),
    ".csv": t("Table"),
    ".tsv": t("Tab-separated table"),
    ".json": t("Data, for programs"),
    ".jsonl": t("Data, one record a line"),
    ".tmx": t("Translation memory"),
    ".md": "Markdown",
    ".tex": "LaTeX",
  };
  const ordered = new Set([...Object.keys(purposes).filter((known) => formats.includes(known)), ...formats]);
  const save = async (format) => {
    close();
    summary.setAttribute("aria-busy", "true");
    const losses = await download(...request(format)).finally(() => summary.removeAttribute("aria-busy"));
    losses.forEach((loss) => toast(said(loss)));
  };
  const close = () => {
    menu.open = false;
    summary.focus();
  };
  const item = (format) =>
    h("button", { type: "button", onclick: () => save(format) }, h("code", format), " ", purposes[format]);
  const summary = h("summary.button", t("Download"));
  const menu = h(
    "details.dropdown",
    { onkeydown: (event) => event.key === "Escape" && close() },
    summary,
    h("div", [...ordered].map(item), choices),
  );
  return menu;
}

addEventListener("pointerdown", (event) => {
  for (const menu of document.querySelectorAll(".dropdown[open]")) menu.open = menu.contains(event.target);
});
