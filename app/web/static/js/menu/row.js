// One dish under review. Typing is kept in the browser until the server has accepted it.

import { api } from "../api.js";
import { badge } from "../controls.js";
import { chinese, fill, h } from "../dom.js";
import { attempt } from "../feedback.js";
import { word } from "../format.js";
import { said, t } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { readingView } from "./reading.js";

const CHINESE_HALF = / (?=请问)/;

export const isDoubtful = (row) => row.status === "review" || row.status === "failed";

const hint = ({ about, evidence }) => h("span", { title: evidence.join(", ") }, `${said(about)}?`);

/** `review` is the page's side: the menu, its alternatives, and ways to take changed rows and to move on. */
export function rowView(row, review) {
  const { menu } = review;
  const path = `menus/${menu.id}/rows/${row.row}`;
  const draftKey = `draft ${menu.added} ${menu.id} ${menu.options.to} ${row.row}`;
  // A draft records what it set out to replace, so that it cannot overwrite a later edit unseen.
  let draft = recall(draftKey);
  const setDraft = (value) => remember(draftKey, (draft = value));
  const [source, state, evidence, picture, problem] = [
    "source",
    "state",
    "evidence",
    "picture",
    "problem",
  ].map((name) => h(`div.${name}`));
  let reading;

  function type(text) {
    input.value = text;
    setDraft(text === (row.translation ?? "") ? null : { text, seen: draft ? draft.seen : row.translation });
    drawState();
  }

  async function change(request) {
    element.setAttribute("aria-busy", "true");
    try {
      review.take(await request());
    } catch (error) {
      if (error.status === 409) {
        await review.reload();
        if (draft) setDraft({ ...draft, seen: row.translation });
      }
      problem.scrollIntoView({ block: "nearest" });
      throw error;
    } finally {
      element.removeAttribute("aria-busy");
    }
  }

  const approve = attempt(problem, () =>
    change(async () => {
      const translation = input.value;
      const changed = await api.put(`${path}/approval`, {
        translation,
        seen: draft ? draft.seen : row.translation,
      });
      // Typing may have gone on meanwhile, and now follows what was just approved.
      const seen = changed.find((other) => other.row === row.row).translation;
      setDraft(input.value === translation ? null : { text: input.value, seen });
      return changed;
    }),
  );
  const undo = attempt(problem, () =>
    change(() => api.delete(`${path}/approval`, { seen: row.translation })),
  );
  // One button that changes its job, so that the keyboard's focus stays on it. A double click counts once.
  const button = h("button", {
    onclick: (event) => event.detail < 2 && (isSettled() ? undo : approve)(event),
  });
  const isSettled = () => row.in_memory && !draft;

  function onkeydown(event) {
    // Enter and the arrows also belong to an input method while it is composing.
    if (event.isComposing || event.keyCode === 229 || event.shiftKey) return;
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") type(row.translation ?? "");
    if (event.key === "Enter" && !isSettled()) approve();
    if (!step) return;
    event.preventDefault();
    review.move(element, step);
  }

  const input = h("textarea", {
    rows: 1,
    maxlength: 500,
    lang: menu.options.to,
    dir: "auto",
    enterkeyhint: "next",
    placeholder: t("Type a translation"),
    oninput: () => type(input.value),
    onkeydown,
  });

  function drawState() {
    element.className = `dish ${row.status}`;
    fill(state, draft ? h("span.badge.edited", t("Edited")) : badge(row.status));
    fill(button, isSettled() ? t("Undo") : t("Approve"));
    button.className = isSettled() ? "quiet" : draft || isDoubtful(row) ? "primary" : "";
  }

  function drawSource() {
    const facts = row.heading ? [t("Section heading")] : [row.number, row.section, row.price];
    input.setAttribute("aria-label", t("Translation of {name}", { name: row.source }));
    source.title = row.origin;
    fill(
      source,
      chinese(row.source),
      row.pinyin !== row.source && h("span.faint", row.pinyin),
      h("small", facts.filter(Boolean).join(" · ")),
      row.description && h("small", { lang: "zh" }, row.description),
    );
  }

  function alternative({ text, kind }) {
    const onclick = () => {
      type(text);
      input.focus();
    };
    return h("button.alternative", { onclick }, h("small", word(kind)), " ", text);
  }

  function doubts() {
    const others = (!row.in_memory && review.alternatives[row.row]) || [];
    return [
      h(
        "ul.reasons",
        row.notes.map((note) => h("li", said(note))),
      ),
      row.question &&
        h(
          "p.question",
          h("b", t("Ask the kitchen")),
          row.question.split(CHINESE_HALF).map((half) => h("span", half)),
        ),
      others.length > 0 &&
        h("div.alternatives", { role: "group", "aria-label": t("Alternatives") }, others.map(alternative)),
    ];
  }

  function show(latest = row) {
    row = latest;
    if (draft?.text === row.translation) setDraft(null);
    const text = draft ? draft.text : (row.translation ?? "");
    if (input.value !== text) input.value = text;
    drawState();
    drawSource();
    // It is left alone while it still holds, as it may have typing in it.
    if (row.pictured && !reading?.isFor(row)) {
      reading = readingView(path, row, (request) =>
        attempt(problem, () => change(request).then(() => input.focus())),
      );
      fill(picture, reading.element);
    }
    fill(
      evidence,
      row.menu_description && h("p.faint", { lang: menu.options.to }, row.menu_description),
      isDoubtful(row) && doubts(),
      row.hints.length > 0 &&
        h(
          "p.hints",
          { title: t("Questions for the kitchen, never assurances") },
          t("Check for:"),
          row.hints.map(hint),
        ),
    );
  }

  const element = h(
    "li",
    source,
    h("div.answer", input, problem, evidence, picture),
    h("div.buttons", state, button),
  );
  show();
  return { element, show };
}
