// Review a translated menu, doubtful dishes first.

import { api } from "../api.js";
import { backLink, checkbox, pageHeading, pills } from "../controls.js";
import { fill, h } from "../dom.js";
import { downloads } from "../downloads.js";
import { notice } from "../feedback.js";
import { dishes, languageName, money } from "../format.js";
import { said, t } from "../i18n.js";
import { isDoubtful } from "./row.js";
import { rowList } from "./rows.js";
import { setupPage } from "./setup.js";
import { menuName } from "./shelf.js";

const FILTERS = {
  all: () => true,
  doubtful: isDoubtful,
  approved: (row) => row.status === "approved",
  headings: (row) => row.heading,
};

const urgency = (row) => ({ failed: 0, review: 1 })[row.status] ?? 2;

/** Without case, spaces or tone marks, so that "mapo" finds má pó. */
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}\s]/gu, "")
    .toLowerCase();

function share(rows, status) {
  const part = h(`i.${status}`);
  part.style.flexGrow = rows.filter((row) => row.status === status).length;
  return part;
}

function menuDownloads(menu, formats) {
  const pinyin = checkbox("pinyin", t("Print with pinyin"), false);
  const letter = checkbox("letter", t("Print on US Letter paper"), menu.options.locale === "en-US");
  const query = (format) => ({
    format,
    pinyin: pinyin.control.checked,
    paper: letter.control.checked ? "Letter" : "A4",
  });
  return downloads(
    formats,
    (format) => [`menus/${menu.id}/download`, { query: query(format) }],
    pinyin,
    letter,
  );
}

export async function reviewPage(context, id) {
  const menu = await api.get(`menus/${id}`);
  if (menu.job || !menu.options) return setupPage(context, id);
  const { rows, notices, stopped, usage, formats } = await api.get(`menus/${id}/rows`);
  const { options } = menu;

  const labels = {
    all: t("All"),
    doubtful: t("To review"),
    approved: t("Approved"),
    headings: t("Headings"),
  };
  const counts = Object.fromEntries(Object.keys(FILTERS).map((name) => [name, h("small")]));
  const [headline, bar] = [
    h("strong", { "aria-live": "polite" }),
    h("div.shares", { "aria-hidden": "true" }),
  ];
  const count = () => {
    for (const [name, wanted] of Object.entries(FILTERS))
      fill(counts[name], rows.filter(wanted).length.toLocaleString());
    const n = rows.filter(isDoubtful).length;
    fill(
      headline,
      n
        ? t("{n} name needs a look|{n} names need a look", { n })
        : t("No doubts are left. Read it once before you print it."),
    );
    fill(
      bar,
      ["approved", "ok", "review", "failed"].map((status) => share(rows, status)),
    );
  };
  const list = rowList(menu, rows, count, context.signal);

  // The order is settled only here, so a row never jumps away as it is approved.
  const filter = () => {
    const [wanted, sought] = [FILTERS[toolbar.elements.filter.value], plain(toolbar.elements.search.value)];
    const matches = (row) =>
      plain([row.source, row.pinyin, row.translation, row.number, row.section].join("|")).includes(sought);
    list.show(
      rows.filter((row) => wanted(row) && (!sought || matches(row))).sort((a, b) => urgency(a) - urgency(b)),
    );
  };
  const toolbar = h(
    "form.toolbar",
    { oninput: filter, onsubmit: (event) => event.preventDefault() },
    pills("radio", "filter", Object.keys(FILTERS), ["all"], (name) => [labels[name], " ", counts[name]]),
    h("input", { type: "search", name: "search", placeholder: t("Search"), "aria-label": t("Search") }),
  );
  count();
  filter();

  const engine = options.model ? `${options.model} (${options.strategy})` : t("The offline engine");
  const facts = [
    options.restaurant,
    dishes(menu.dishes),
    languageName(options.to),
    engine,
    usage.requests && money(usage.cost),
  ];
  const key = (name) => h("kbd", name);
  return h(
    "div.stack",
    backLink("#/menu", t("Your menus")),
    pageHeading(
      menuName(menu),
      facts.filter(Boolean).join(" · "),
      h("a.button", { href: `#/menu/${id}/glossary` }, t("Glossary")),
      h("a.button", { href: `#/menu/${id}/translate` }, t("Translate again")),
      menuDownloads(menu, formats),
    ),
    stopped && notice("bad", said(stopped)),
    notices.length > 0 &&
      h(
        "details.notice.plain",
        { open: notices.length < 3 },
        h("summary", t("{n} note on this menu|{n} notes on this menu", { n: notices.length })),
        h(
          "ul",
          notices.map((text) => h("li", said(text))),
        ),
      ),
    h(
      "div.standing",
      headline,
      h(
        "p.keys.faint",
        key("Enter"),
        t("approve and go on"),
        key("↑"),
        key("↓"),
        t("move"),
        key("Esc"),
        t("discard typing"),
      ),
      bar,
    ),
    toolbar,
    list.element,
  );
}
