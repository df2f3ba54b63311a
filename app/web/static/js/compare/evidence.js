// What is known of a dish before it is translated: its spans and their votes, its category and its recipe.

import { chinese, h } from "../dom.js";
import { word } from "../format.js";
import { said, t } from "../i18n.js";

function vote([voter, cast]) {
  const [kind, sign, meaning] =
    cast == null ? ["abstained", "–", t("abstained")] : cast ? ["yes", "✓", t("yes")] : ["no", "✕", t("no")];
  const name = said(voter.replaceAll("_", " "));
  return h(
    `span.vote.${kind}`,
    { title: `${name}: ${meaning}` },
    h("span", { role: "img", "aria-label": meaning }, sign),
    ` ${name}`,
  );
}

function recipeView({ recipe, match }) {
  const matches = { dish: t("this dish"), csi: t("shares a term"), nearest: t("the nearest") };
  const sources = { kitchen: t("your kitchen's"), public: t("public"), starter: t("built in") };
  return h(
    "details.recipe",
    h("summary", `${t("Recipe")}: ${recipe.name}`),
    h("p", `${matches[match]} · ${sources[recipe.source]}`),
    h("p", recipe.ingredients.join(", ")),
    h("p", recipe.instructions.join(" ")),
  );
}

export function evidenceView({ source, pinyin, spans, category, recipe }) {
  return [
    h("div.name", chinese(source), h("span.badge", word(category))),
    pinyin !== source && h("div.faint", pinyin),
    h(
      "ul.spans",
      spans.map((span) =>
        h("li", h("mark", { lang: "zh" }, span.text), Object.entries(span.votes).map(vote)),
      ),
    ),
    recipe ? recipeView(recipe) : h("small", t("No recipe")),
  ];
}
