// Choose how to translate a menu, see what that costs, and watch it run.

import { api } from "../api.js";
import { backLink, checkbox, field, languageSelect, pageHeading, select } from "../controls.js";
import { chinese, fill, h, latestOnly } from "../dom.js";
import { attempt, notice } from "../feedback.js";
import { dishes, money, tokens } from "../format.js";
import { said, t } from "../i18n.js";
import { follow } from "../jobs.js";
import { go } from "../router.js";
import { recall, remember } from "../storage.js";
import { menuName } from "./shelf.js";

function fields(setup, strategies, chosen) {
  const restaurant = h("input", {
    name: "restaurant",
    value: chosen.restaurant,
    required: true,
    maxlength: 100,
    list: "restaurants",
  });
  const styles = {
    descriptive: t("Say what the dish is"),
    pinyin: t("Pinyin, then what it is"),
    traditional: t("Its literal name, then what it is"),
  };
  return [
    field(
      t("Restaurant"),
      restaurant,
      t("Your corrections are kept under this name, for its next menu too."),
    ),
    h(
      "datalist",
      { id: "restaurants" },
      setup.restaurants.map((value) => h("option", { value })),
    ),
    field(
      t("Translate with"),
      select("model", ["", ...setup.models], chosen.model, (model) => model || t("The offline engine")),
      !setup.models.length &&
        t("For a model, or another language than English, start the server with --model."),
    ),
    h(
      "div.columns.for-models",
      field(t("Into"), languageSelect("to", chosen.to)),
      field(
        t("Strategy"),
        select(
          "strategy",
          strategies.map(({ name }) => name),
          chosen.strategy,
          String,
        ),
      ),
    ),
    h(
      "div.columns",
      field(
        t("Figurative names"),
        select("style", setup.styles, chosen.style, (style) => styles[style]),
      ),
      field(t("Wording"), select("locale", setup.locales, chosen.locale)),
    ),
    checkbox("describe", t("Add a one-line description"), chosen.describe),
  ];
}

function optionsOf(form) {
  const { restaurant, model, to, strategy, style, locale, describe } = form.elements;
  const asked = model.value ? { model: model.value, to: to.value, strategy: strategy.value } : {};
  return {
    restaurant: restaurant.value.trim(),
    style: style.value,
    locale: locale.value,
    describe: describe.checked,
    ...asked,
  };
}

async function costOf(menu, options, setup) {
  const privacy = setup.online ? t("Dish names are looked up online.") : t("Nothing leaves this computer.");
  if (!options.model) return [h("strong", t("Free")), privacy];
  const [{ usage }, { spent, ceiling }] = await Promise.all([
    api.post(`menus/${menu.id}/estimate`, { ...options, restaurant: options.restaurant || "-" }),
    api.get("spending"),
  ]);
  if (!usage.requests) return [h("strong", t("Free")), t("Every dish has an answer already.")];
  const left = money(Math.max(ceiling - spent, 0));
  return [
    h("strong", usage.cost == null ? t("Price unknown") : t("About {cost}", { cost: money(usage.cost) })),
    `${t("{n} request|{n} requests", { n: usage.requests })} · ${tokens(usage)}`,
    usage.cost > ceiling - spent
      ? notice("warning", t("Only {left} is left under the ceiling, so this would stop early.", { left }))
      : usage.cost != null &&
        h("small", t("Second tries can add to this, but never pass the {left} that is left.", { left })),
  ];
}

function previewOf(menu, preview) {
  const line = (dish) =>
    h("li", h("span.faint", dish.number), chinese(dish.source), h("span.faint", dish.price));
  const more = menu.dishes - preview.dishes.length;
  return h(
    "section.card.stack",
    h("h2", t("As it was read")),
    h("ul.preview", preview.dishes.map(line)),
    more > 0 && h("p.faint", t("and {n} more", { n: more })),
    preview.notes.map((note) => notice("plain", said(note))),
  );
}

export async function setupPage({ signal }, id) {
  const paths = ["setup", "strategies", `menus/${id}`, `menus/${id}/preview`];
  const [setup, strategies, menu, preview] = await Promise.all(paths.map((path) => api.get(path)));
  // A model is never chosen for a new menu, since choosing one is the consent to send it.
  const usual = { restaurant: "", to: "en", strategy: "grounded", ...recall("menu options"), model: null };
  const [cost, status] = [h("div.cost", { "aria-live": "polite" }), h("div")];
  const controls = h(
    "fieldset.stack",
    fields(setup, strategies, menu.unfinished ?? menu.options ?? usual),
    cost,
  );
  const translate = h("button.primary", t("Translate {dishes}", { dishes: dishes(menu.dishes) }));
  controls.append(h("div.actions", translate));

  const showCost = (...content) => {
    fill(cost, content);
    translate.disabled = false;
  };
  const estimate = latestOnly(
    () => costOf(menu, optionsOf(form), setup),
    showCost,
    (error) => showCost(notice("bad", error.message)),
  );
  const onchange = (event) => {
    const { model } = optionsOf(form);
    form.querySelector(".for-models").hidden = !model;
    // The name's change arrives as its field is left, which may be by a click on the button.
    if (model && event?.target.name !== "restaurant") {
      fill(cost, t("Working out the cost…"));
      translate.disabled = true;
    }
    if (event?.target.name !== "restaurant" || model) estimate();
  };
  const watchJob = async (jobId) => {
    controls.disabled = true;
    const job = await follow(jobId, status, signal).finally(() => (controls.disabled = false));
    if (job.state === "done") go(`#/menu/${id}`);
    else onchange();
  };
  const onsubmit = attempt(status, async () => {
    remember("menu options", optionsOf(form));
    await watchJob((await api.post(`menus/${id}/translation`, optionsOf(form))).id);
  });
  const form = h("form.card.stack", { onchange, onsubmit }, controls, status);

  onchange();
  if (menu.job) attempt(status, () => watchJob(menu.job))();
  else if (menu.unfinished)
    fill(
      status,
      notice("plain", t("The last translation did not finish. Answers already paid for are saved.")),
    );
  return h(
    "div.medium.stack",
    menu.options ? backLink(`#/menu/${id}`, t("Review")) : backLink("#/menu", t("Your menus")),
    pageHeading(menuName(menu), dishes(menu.dishes)),
    h("div.setup", form, previewOf(menu, preview)),
  );
}
