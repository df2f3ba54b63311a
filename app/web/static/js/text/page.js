// Translate a passage, with its names and codes right.

import { api } from "../api.js";
import { checkbox, field, languageSelect, pageHeading, select } from "../controls.js";
import { fill, h, submitOnControlEnter } from "../dom.js";
import { attempt, notice, toast } from "../feedback.js";
import { said, t } from "../i18n.js";
import { follow, latestJob } from "../jobs.js";
import { recall, remember } from "../storage.js";
import { entityTable, lineView } from "./marking.js";

const EXAMPLE = "We open in Switzerland on 3 March 2027. To book a table, write to hello@example.com.";

function fields(setup, saved) {
  const hint =
    setup.nmt_is_default && t("NLLB is downloaded on first use (2.5 GB), and is not for commercial use.");
  return [
    h(
      "div.columns",
      field(t("From"), languageSelect("source", saved.source)),
      field(t("Into"), languageSelect("to", saved.to)),
      field(
        t("Translate with"),
        select("model", ["", ...setup.models], saved.model, (model) => model || setup.nmt),
        hint,
      ),
      setup.restaurants.length > 0 &&
        field(
          t("Glossary"),
          select("restaurant", ["", ...setup.restaurants], saved.restaurant, (name) => name || t("None")),
        ),
    ),
    field(
      t("Passage"),
      h("textarea", { name: "text", rows: 6, required: true, dir: "auto", value: saved.text }),
    ),
    setup.tagger &&
      checkbox(
        "anonymise",
        t("Keep people's names, addresses and figures from the translator"),
        saved.anonymise,
      ),
  ];
}

function requestOf(form) {
  const { model, restaurant, anonymise, ...rest } = Object.fromEntries(new FormData(form));
  return { ...rest, model: model || null, restaurant: restaurant || null, anonymise: Boolean(anonymise) };
}

export async function textPage({ signal }) {
  const setup = await api.get("setup");
  const [problem, status, results] = [h("div"), h("div"), h("div.stack")];

  async function show(id, request, watching) {
    const [lines, list, entities] = [[], h("ul.card.passage"), h("div")];
    fill(results, list, entities);
    await follow(id, status, watching, (arrived) => {
      for (const result of arrived) {
        if (result.notice) results.append(notice("plain", said(result.notice)));
        else lines.push(result);
        if (result.source?.trim()) list.append(lineView(result, request));
      }
      if (arrived.length) fill(entities, entityTable(lines.flatMap((line) => line.entities)));
    });
    const copy = async () => {
      await navigator.clipboard.writeText(
        lines.map((line) => line.translation ?? `[${t("Failed")}] ${line.source}`).join("\n"),
      );
      toast(t("Copied."));
    };
    // A browser offers the clipboard only on loopback or over HTTPS.
    if (lines.length && navigator.clipboard)
      list.after(h("div.actions", h("button", { onclick: copy }, t("Copy the translation"))));
  }

  const start = await latestJob("texts", status, signal, show);
  const onsubmit = attempt(problem, async () => {
    const request = requestOf(form);
    if (request.source === request.to) throw new Error(t("Choose two different languages."));
    if ([...request.text].length > setup.max_text_characters) {
      throw new Error(
        t("That is over the limit of {n} characters; split it, or use the command line.", {
          n: setup.max_text_characters,
        }),
      );
    }
    await start(request);
  });
  const form = h(
    "form.card.stack",
    { onsubmit, onkeydown: submitOnControlEnter, oninput: () => remember("text form", requestOf(form)) },
    fields(setup, recall("text form", { source: "en", to: "de", text: EXAMPLE })),
    h("div.actions", h("button.primary", t("Translate"))),
  );
  return h(
    "div.stack",
    pageHeading(
      t("Translate a passage"),
      t("Names, titles, dates and codes are looked up or protected, and then checked."),
    ),
    form,
    problem,
    status,
    results,
  );
}
