// Edit the glossary, or the memory, of a menu's restaurant.

import { api } from "../api.js";
import { backLink, field, pageHeading } from "../controls.js";
import { chinese, fill, h, onEnter } from "../dom.js";
import { downloads } from "../downloads.js";
import { attempt, toast } from "../feedback.js";
import { languageName } from "../format.js";
import { t } from "../i18n.js";
import { setupPage } from "./setup.js";

const MOST_SHOWN = 200;

export async function booksPage(context, id, book) {
  const { options } = await api.get(`menus/${id}`);
  if (!options) return setupPage(context, id);
  const [path, owner] = [`books/${book}`, { restaurant: options.restaurant, to: options.to }];
  const [list, status] = [h("ul.card.listing.entries"), h("div")];
  const search = h("input", {
    type: "search",
    placeholder: t("Search"),
    "aria-label": t("Search"),
    oninput: () => draw(),
  });
  let entries = [];

  const put = ({ chinese, section }, translation, seen) =>
    api.put(path, { chinese, section, translation, seen }, owner);

  async function reload() {
    entries = await api.get(path, owner);
    draw();
  }

  function entryView(entry) {
    const problem = h("div.problem");
    const save = attempt(problem, async () => {
      if (input.value === entry.translation) return;
      const stored = await put(entry, input.value, entry.translation).catch(async (error) => {
        // The message shows the other person's wording, so a second try may replace it.
        const isSame = (other) => other.chinese === entry.chinese && other.section === entry.section;
        if (error.status === 409) Object.assign(entry, (await api.get(path, owner)).find(isSame));
        throw error;
      });
      input.value = Object.assign(entry, stored).translation;
      toast(t("Saved {name}.", { name: entry.chinese }));
    });
    const remove = attempt(problem, async () => {
      await api.delete(path, { ...owner, chinese: entry.chinese, section: entry.section });
      toast(t("Removed {name}.", { name: entry.chinese }), {
        undo: () => put(entry, entry.translation).then(reload),
      });
      await reload();
    });
    const label = t("Translation of {name}", { name: entry.chinese });
    const input = h("input", {
      value: entry.translation,
      maxlength: 500,
      "aria-label": label,
      onchange: save,
    });
    input.addEventListener("keydown", onEnter(save));
    const name = h("div", chinese(entry.chinese), entry.section && h("small", " ", entry.section));
    return h("li", name, input, h("button.link", { onclick: remove }, t("Remove")), problem);
  }

  function draw() {
    const sought = search.value.trim().toLowerCase();
    const found = entries.filter((entry) =>
      `${entry.chinese} ${entry.translation}`.toLowerCase().includes(sought),
    );
    const more = found.length - MOST_SHOWN;
    fill(
      list,
      found.slice(0, MOST_SHOWN).map(entryView),
      more > 0 && h("li.empty", t("and {n} more", { n: more })),
      !found.length && h("li.empty", t("No entries yet.")),
    );
  }

  const [example, wording] = book === "glossary" ? ["豆腐", "bean curd"] : ["麻婆豆腐", "Mapo Tofu"];
  const term = h("input", { required: true, maxlength: 200, lang: "zh", placeholder: example });
  const translation = h("input", { required: true, maxlength: 500, placeholder: wording });
  const onsubmit = attempt(status, async () => {
    await put({ chinese: term.value }, translation.value);
    term.value = translation.value = "";
    term.focus();
    await reload();
  });

  await reload();
  const titles = { glossary: t("Glossary"), memory: t("Memory") };
  const purposes = {
    glossary: t("Your wording for a term, wherever it occurs. It applies the next time you translate."),
    memory: t("Whole dish names that you approved. They win over every engine."),
  };
  const tab = (name) =>
    h("a", { href: `#/menu/${id}/${name}`, "aria-current": name === book && "page" }, titles[name]);
  return h(
    "div.narrow.stack",
    backLink(`#/menu/${id}`, t("Review")),
    pageHeading(
      titles[book],
      `${options.restaurant} · ${languageName(options.to)}`,
      h("a.button", { href: `#/menu/${id}/translate` }, t("Translate again")),
      downloads([".xlsx", ".csv", ".tsv", ".tmx"], (format) => [
        `${path}/download`,
        { query: { ...owner, format } },
      ]),
    ),
    h(
      "div.toolbar",
      h("nav.tabs", { "aria-label": options.restaurant }, Object.keys(titles).map(tab)),
      search,
    ),
    h(
      "form.card.stack",
      { onsubmit },
      h("p.faint", purposes[book]),
      h(
        "div.new-entry",
        field(t("Chinese"), term),
        field(t("Translation"), translation),
        h("button.primary", t("Add")),
      ),
      status,
    ),
    list,
  );
}
