// Edit a template beside the prompt that it makes.

import { api } from "../api.js";
import { field, select } from "../controls.js";
import { debounce, fill, h, latestOnly, onEnter, submitOnControlEnter } from "../dom.js";
import { attempt, confirmed, notice } from "../feedback.js";
import { t } from "../i18n.js";
import { recall, remember } from "../storage.js";

const VARIABLES = "dish spans meanings unknown recipe section description language locale style".split(" ");
const TYPING_PAUSE = 150;

export function templateEditor(strategies, form, compare) {
  const find = (name) => strategies.find((strategy) => strategy.name === name) ?? find("baseline");
  const saved = recall("template draft", { open: false, base: "baseline" });
  let base = find(saved.base);
  const template = h("textarea.code", {
    rows: 14,
    spellcheck: "false",
    maxlength: 20000,
    value: saved.template ?? base.template,
  });
  const name = h("input", {
    maxlength: 40,
    placeholder: "my-strategy",
    "aria-label": t("Name of the strategy"),
  });
  const [bases, dishes, status, mistake] = [h("div"), h("div"), h("div"), h("div")];
  const prompt = h("pre.prompt", { tabindex: 0, role: "region", "aria-label": t("Prompt") });
  const forget = h("button.link", { type: "button" }, t("Remove"));

  const keep = () =>
    remember("template draft", { open: element.open, base: base.name, template: template.value });
  const dishChosen = () => dishes.querySelector("select")?.value;
  const preview = latestOnly(
    () =>
      api.post("strategies/preview", {
        template: template.value,
        dish: dishChosen(),
        wording: form.wording(),
      }),
    (answer) => {
      fill(mistake);
      fill(prompt, answer.prompt).classList.remove("stale");
    },
    (error) => {
      fill(mistake, notice("bad", error.message));
      prompt.classList.add("stale");
    },
  );
  const previewSoon = debounce(() => element.open && preview(), TYPING_PAUSE);

  function offerDishes() {
    const names = form.dishes().map(({ source }) => source);
    const choice = select("dish", names.length ? names : ["蚂蚁上树"], dishChosen(), String);
    choice.onchange = preview;
    fill(dishes, field(t("Prompt for"), choice));
    previewSoon();
  }

  function offerBases() {
    const choice = select(
      "base",
      strategies.map((strategy) => strategy.name),
      base.name,
      String,
    );
    choice.onchange = async () => {
      const edited = template.value !== base.template;
      if (
        edited &&
        !(await confirmed(t("Discard your changes?"), t("This template has not been saved."), t("Discard")))
      ) {
        choice.value = base.name;
        return;
      }
      template.value = (base = find(choice.value)).template;
      showBase();
      preview();
    };
    fill(bases, field(t("Start from"), choice));
  }

  function showBase() {
    forget.hidden = base.built_in;
    name.value = base.built_in ? "" : base.name;
  }

  async function reloadStrategies(...ticked) {
    strategies = await api.get("strategies");
    base = find(ticked[0]);
    form.offer(strategies, ...ticked);
    offerBases();
    showBase();
    keep();
  }

  const save = attempt(status, async () => {
    const wanted = name.value.trim();
    if (!wanted) throw new Error(t("Give the strategy a name."));
    const put = (replace) =>
      api.put(`strategies/${encodeURIComponent(wanted)}`, { template: template.value, replace });
    const stored = await put(wanted === base.name).catch(async (error) => {
      if (error.status !== 409) throw error;
      return (
        (await confirmed(t("Replace {name}?", { name: wanted }), error.message, t("Replace"))) && put(true)
      );
    });
    if (!stored) return;
    await reloadStrategies(wanted);
    fill(status, notice("good", t("Saved. On the command line:"), " ", h("code", `--strategy ${wanted}`)));
  });
  name.addEventListener("keydown", onEnter(save));
  forget.onclick = attempt(status, async () => {
    if (!(await confirmed(t("Remove {name}?", base), t("Its text stays here as a draft."), t("Remove"))))
      return;
    await api.delete(`strategies/${encodeURIComponent(base.name)}`);
    await reloadStrategies();
  });
  const onsubmit = attempt(status, () => {
    if (!form.hasModel()) throw new Error(t("Choose a model to run this template."));
    compare();
  });

  template.oninput = previewSoon;
  const element = h(
    "details.card.editor",
    { open: saved.open, ontoggle: () => (keep(), previewSoon()) },
    h("summary", t("Edit a template")),
    h(
      "form.stack",
      { onsubmit, oninput: keep, onkeydown: submitOnControlEnter },
      h(
        "div.columns",
        h(
          "div.stack",
          bases,
          field(t("Template"), template),
          h(
            "small.variables",
            VARIABLES.map((variable) => h("code", variable)),
          ),
        ),
        h("div.stack", dishes, mistake, prompt),
      ),
      h(
        "div.actions",
        h("button.primary", t("Compare with this draft")),
        h("span.spacer"),
        name,
        h("button", { type: "button", onclick: save }, t("Save as a strategy")),
        forget,
      ),
      status,
    ),
  );
  offerBases();
  showBase();
  offerDishes();
  form.element.addEventListener("input", offerDishes);
  // A draft that is just a ticked strategy over again would be the same column twice.
  return {
    element,
    draft: () =>
      element.open && !(template.value === base.template && form.isTicked(base.name)) ? template.value : null,
  };
}
