// One system's answer for one dish: in brief for the matrix, and in full for a dialog.

import { badge } from "../controls.js";
import { h } from "../dom.js";
import { dialog } from "../feedback.js";
import { money, seconds, tokens, word } from "../format.js";
import { said, t } from "../i18n.js";

export const score = (chrf) =>
  h("span.score", { title: t("Sentence chrF against the references") }, `chrF ${chrf.toFixed(1)}`);

export const effort = (usage, time) =>
  [usage.input_tokens > 0 && [tokens(usage), money(usage.cost)], seconds(time)]
    .flat()
    .filter(Boolean)
    .join(" · ");

const reasons = ({ outcome }) =>
  h(
    "ul.reasons",
    outcome.notes.map((note) => h("li", said(note))),
  );

function candidates({ outcome }) {
  const candidate = ([kind, text]) =>
    h(kind === outcome.choice ? "li.chosen" : "li", h("small", word(kind)), " ", text);
  return h("ul.candidates", Object.entries(outcome.candidates).map(candidate));
}

function showInFull(cell, title) {
  const { outcome, usage, prompt, replies } = cell;
  const part = (heading, ...content) => h("section", h("h3", heading), content);
  const verbatim = (text) => h("pre", { tabindex: 0 }, text || t("(empty)"));
  const noReply = cell.cached
    ? t("This answer is from the cache, and its raw reply was not kept.")
    : t("No reply came.");
  dialog(
    title,
    h("p.headline", cell.translation, " ", badge(cell.status), " ", cell.chrf != null && score(cell.chrf)),
    outcome.choice && part(t("Candidates"), candidates(cell)),
    outcome.explanation && part(t("Explanation"), h("p", outcome.explanation)),
    part(t("Checks"), outcome.notes.length ? reasons(cell) : h("p.faint", t("No check doubts it."))),
    prompt && [
      part(t("Prompt"), verbatim(prompt)),
      part(t("Raw reply"), replies.length ? replies.map(verbatim) : h("p.faint", noReply)),
      part(
        t("Cost and time"),
        h(
          "p",
          [
            t("{input_tokens} tokens in, {output_tokens} out", usage),
            money(usage.cost),
            seconds(cell.seconds),
          ].join(" · "),
        ),
        cell.cached && h("p.faint", t("These are from when it was first asked. It cost nothing now.")),
        outcome.sent.model && h("p.faint", h("code", JSON.stringify(outcome.sent))),
      ),
    ],
  );
}

export function cellView(cell, title) {
  return [
    cell.translation && h("p.translation", { dir: "auto" }, cell.translation),
    h(
      "div.marks",
      badge(cell.status),
      cell.chrf != null && score(cell.chrf),
      cell.cached && h("span.badge", t("Cached")),
    ),
    reasons(cell),
    candidates(cell),
    h("small", effort(cell.usage, cell.seconds)),
    cell.prompt && h("button.link", { onclick: () => showInFull(cell, title) }, t("Prompt and reply")),
  ];
}
