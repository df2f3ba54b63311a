// A line and its translation, with their entities marked, and a table of where each wording came from.

import { badge } from "../controls.js";
import { h } from "../dom.js";
import { said, t } from "../i18n.js";

function originOf({ origin }) {
  const origins = {
    copied: t("Copied unchanged"),
    glossary: t("Your glossary"),
    lexicon: t("The culinary lexicon"),
    graph: t("The knowledge graph"),
    dictionary: t("The dictionary"),
    rule: t("A spelling rule"),
    CLDR: t("Unicode's locale data"),
  };
  return origins[origin] ?? origin;
}

/** `places` are [start, end, entity], in order and apart. */
function marked(characters, places) {
  const between = (start, end) => characters.slice(start, end).join("");
  const pieces = places.map(([start, end, entity], at) => [
    between(places[at - 1]?.[1] ?? 0, start),
    h("mark", { title: `${entity.text} → ${entity.target} · ${originOf(entity)}` }, between(start, end)),
  ]);
  return [pieces, between(places.at(-1)?.[1] ?? 0)];
}

/** The server gives offsets into the source only, so each wording is looked for, the longest first. */
function placesIn(translation, entities) {
  const places = [];
  for (const entity of entities.toSorted((a, b) => b.target.length - a.target.length)) {
    const isFree = (start) =>
      places.every(([from, to]) => start >= to || start + entity.target.length <= from);
    let start = translation.indexOf(entity.target);
    while (start >= 0 && !isFree(start)) start = translation.indexOf(entity.target, start + 1);
    if (start >= 0 && entity.target) places.push([start, start + entity.target.length, entity]);
  }
  return places.sort(([a], [b]) => a - b);
}

export function lineView({ source, translation, status, notes, entities }, request) {
  // Python's offsets count whole characters, where indexOf counts an emoji as two.
  const original = marked(
    [...source],
    entities.map((entity) => [entity.start, entity.end, entity]),
  );
  return h(
    `li.${status}`,
    h("p", { lang: request.source, dir: "auto" }, original),
    h(
      "div",
      translation &&
        h(
          "p",
          { lang: request.to, dir: "auto" },
          marked(translation.split(""), placesIn(translation, entities)),
        ),
      status !== "ok" &&
        h(
          "div.doubt",
          badge(status),
          h(
            "ul.reasons",
            notes.map((note) => h("li", said(note))),
          ),
        ),
    ),
  );
}

export function entityTable(entities) {
  const distinct = new Map(entities.map((entity) => [`${entity.text}\n${entity.target}`, entity]));
  const link = (id) =>
    /^Q\d+$/.test(id)
      ? h("a", { href: `https://www.wikidata.org/wiki/${id}`, target: "_blank", rel: "noreferrer" }, id)
      : id;
  const line = (entity) =>
    h(
      "tr",
      h("td", entity.text, h("small", said(entity.kind))),
      h("td", entity.target),
      h("td", originOf(entity), " ", entity.id && link(entity.id), h("small", entity.description)),
    );
  const header = [t("Entity"), t("Written as"), t("Source")].map((title) => h("th", { scope: "col" }, title));
  return (
    distinct.size > 0 &&
    h(
      "div.card.scroll",
      h("table.entities", h("thead", h("tr", header)), h("tbody", [...distinct.values()].map(line))),
    )
  );
}
