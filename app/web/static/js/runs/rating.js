// Rate a run's translations from 0 to 10, a dish at a time, without knowing which system gave which.

import { api } from "../api.js";
import { backLink, field, pageHeading, pills } from "../controls.js";
import { chinese, fill, h } from "../dom.js";
import { attempt, notice } from "../feedback.js";
import { t } from "../i18n.js";
import { recall, remember } from "../storage.js";

const SCALE = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

const isRated = (dish) => dish.candidates.every(({ rating }) => rating != null);

function ballotView(id, rater, ballot) {
  const [element, problem, bar] = [
    h("div.stack"),
    h("div"),
    h("progress", { max: ballot.length, "aria-label": t("Progress") }),
  ];
  // One after another, so that a second thought cannot be overtaken by the first.
  let saving = Promise.resolve();

  function rate(dish, candidate, rating, scale) {
    saving = saving.then(async () => {
      try {
        await api.put(`runs/${id}/ratings`, {
          rater,
          source: dish.source,
          translation: candidate.translation,
          rating,
        });
        candidate.rating = rating;
        bar.value = ballot.filter(isRated).length;
      } catch (error) {
        for (const input of scale.elements) input.checked = Number(input.value) === candidate.rating;
        fill(problem, notice("bad", error.message));
      }
    });
  }

  function scaleView(dish, candidate, at) {
    const onchange = ({ target }) => rate(dish, candidate, Number(target.value), scale);
    const onkeydown = (event) => {
      const rating = SCALE[event.key.toLowerCase() === "t" ? 10 : event.key];
      if (typeof rating !== "number" || event.ctrlKey || event.metaKey || event.altKey) return;
      scale.elements[rating].click();
      (
        scale.nextElementSibling?.querySelector("input:checked") ??
        scale.nextElementSibling?.querySelector("input, .primary")
      )?.focus();
    };
    const choices = pills("radio", `rating-${at}`, SCALE, [candidate.rating]);
    const scale = h(
      "fieldset.scale",
      { onchange, onkeydown },
      h("legend", { dir: "auto" }, candidate.translation),
      choices,
    );
    return scale;
  }

  function finished() {
    const left = ballot.findIndex((dish) => !isRated(dish));
    return h(
      "div.card.stack",
      h("h2", left < 0 ? t("Thank you. Every dish is rated.") : t("Some translations have no rating yet.")),
      h(
        "div.actions",
        left >= 0 && h("button.primary", { onclick: () => show(left) }, t("Go to the first")),
        h(left < 0 ? "a.button.primary" : "a.button", { href: `#/runs/${id}` }, t("See the report")),
        h("button", { onclick: () => show(ballot.length - 1) }, t("Back")),
      ),
    );
  }

  function dishView(at) {
    const dish = ballot[at];
    const onsubmit = (event) => {
      event.preventDefault();
      show(at + 1);
    };
    return h(
      "form.card.stack.ballot",
      { onsubmit },
      h("small", t("{done} of {total}", { done: at + 1, total: ballot.length })),
      h("h2", chinese(dish.source)),
      h(
        "p.faint",
        t("How well does each carry this dish across cultures? 0 is not at all, and 10 is perfectly."),
      ),
      dish.candidates.map((candidate, place) => scaleView(dish, candidate, place)),
      h(
        "div.actions",
        h("button.primary", t("Next")),
        at > 0 && h("button", { type: "button", onclick: () => show(at - 1) }, t("Back")),
        h(
          "p.keys.faint",
          h("kbd", "0"),
          "–",
          h("kbd", "9"),
          t("rate"),
          h("kbd", "T"),
          t("ten"),
          h("kbd", "Enter"),
          t("next dish"),
        ),
      ),
    );
  }

  async function show(at) {
    if (at >= ballot.length) await saving;
    bar.value = ballot.filter(isRated).length;
    fill(element, bar, problem, at < ballot.length ? dishView(at) : finished());
    (
      element.querySelector("fieldset:first-of-type input:checked") ??
      element.querySelector("input, .primary")
    ).focus();
  }

  const unrated = ballot.findIndex((dish) => !isRated(dish));
  return { element, start: () => show(unrated < 0 ? ballot.length : unrated) };
}

export async function ratingPage(_, id) {
  const run = await api.get(`runs/${id}`);
  const [place, status] = [h("div"), h("div")];
  const name = h("input", { required: true, maxlength: 60, value: recall("rater"), autofocus: true });
  const onsubmit = attempt(status, async () => {
    const rater = name.value.trim();
    const view = ballotView(id, rater, await api.get(`runs/${id}/ballot`, { rater }));
    remember("rater", rater);
    fill(place, view.element);
    view.start();
  });
  fill(
    place,
    h(
      "form.card.stack",
      { onsubmit },
      h(
        "p",
        t(
          "You will see up to 45 dishes in shuffled order, with nothing to say where a translation came from.",
        ),
      ),
      field(
        t("Your name"),
        name,
        t("Each rating is saved as you give it. Use the same name to carry on later."),
      ),
      h("div.actions", h("button.primary", t("Start"))),
      status,
    ),
  );
  return h(
    "div.narrow.stack",
    backLink(`#/runs/${id}`, t("Report")),
    pageHeading(t("Rate blind"), run.name),
    place,
  );
}
