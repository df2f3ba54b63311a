// What to compare: the dishes, the models and the strategies.

import { checkbox, field, group, languageSelect, pills, select } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { recall, remember } from "../storage.js";

const OFFLINE = "offline";
const FIRST_VISIT = {
  dishes: "蚂蚁上树 = Glass Noodles with Minced Pork\n夫妻肺片 = Sliced Beef and Offal in Chilli Oil\n佛跳墙",
  models: [OFFLINE],
  strategies: ["baseline", "grounded"],
  wording: { to: "en" },
};

function dishesIn(text) {
  const lines = text.split("\n").map((line) => line.split(/[=＝\t]/).map((part) => part.trim()));
  return lines
    .filter(([source]) => source)
    .map(([source, ...references]) => ({ source, references: references.filter(Boolean) }));
}

export function compareForm(setup, strategies) {
  const saved = recall("compare form", FIRST_VISIT);
  const { to, style, locale, recipes } = saved.wording;
  const modes = {
    relevant: t("Relevant ones"),
    imported: t("Imported ones only"),
    none: t("None"),
    paper: t("The top one, as in the paper"),
    random: t("A random one"),
  };
  const strategyPills = h("div");
  const element = h(
    "form.card.stack",
    h(
      "div.compare-form",
      field(
        t("Dishes"),
        h("textarea", { name: "dishes", rows: 6, required: true, spellcheck: "false", value: saved.dishes }),
        t("One a line. For a score, add = and a reference translation."),
      ),
      h(
        "div.stack",
        group(
          t("Models"),
          pills("checkbox", "models", [OFFLINE, ...setup.models], saved.models, (name) =>
            name === OFFLINE ? t("The offline engine") : name,
          ),
          !setup.models.length &&
            h("small", t("Strategies need a model. Start the server with --model to offer some.")),
        ),
        group(t("Strategies"), strategyPills),
      ),
    ),
    h(
      "details",
      h("summary", t("Language, style and recipes")),
      h(
        "div.columns",
        field(t("Into"), languageSelect("to", to)),
        field(t("Figurative names"), select("style", setup.styles, style)),
        field(t("Wording"), select("locale", setup.locales, locale)),
        field(
          t("Recipes"),
          select("recipes", setup.recipe_modes, recipes, (mode) => modes[mode] ?? mode),
        ),
      ),
      checkbox("refresh", t("Pay for new answers instead of cached ones"), false),
    ),
  );

  function chosen() {
    const data = new FormData(element);
    const wording = Object.fromEntries(
      ["to", "style", "locale", "recipes"].map((name) => [name, data.get(name)]),
    );
    return {
      dishes: data.get("dishes"),
      models: data.getAll("models"),
      strategies: data.getAll("strategies"),
      wording,
    };
  }

  function offer(offered, ticked) {
    fill(
      strategyPills,
      pills(
        "checkbox",
        "strategies",
        offered.map(({ name }) => name),
        ticked,
      ),
    );
  }

  offer(strategies, saved.strategies);
  element.addEventListener("input", () => remember("compare form", chosen()));
  return {
    element,
    dishes: () => dishesIn(chosen().dishes),
    wording: () => chosen().wording,
    hasModel: () => chosen().models.some((model) => model !== OFFLINE),
    isTicked: (name) => chosen().strategies.includes(name),
    offer(offered, ...alsoTicked) {
      offer(offered, [...chosen().strategies, ...alsoTicked]);
      remember("compare form", chosen());
    },
    /** The API's comparison. A draft template is one more strategy, whose name is null. */
    request(draft) {
      const { dishes, models, strategies, wording } = chosen();
      const names = draft == null ? strategies : [...strategies, null];
      const systems = models.flatMap((model) =>
        model === OFFLINE ? [{}] : names.map((strategy) => ({ model, strategy })),
      );
      if (!systems.length || (!names.length && this.hasModel()))
        throw new Error(t("Choose a model and a strategy."));
      return { dishes: dishesIn(dishes), systems, draft, wording, refresh: element.elements.refresh.checked };
    },
  };
}
