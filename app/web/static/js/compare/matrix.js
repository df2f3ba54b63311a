// Dishes down, systems across, filled in as answers arrive.

import { chinese, fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { cellView, effort, score } from "./cell.js";
import { evidenceView } from "./evidence.js";

const strategyOf = ({ model, strategy }) => (model ? (strategy ?? t("Draft")) : t("The offline engine"));
const nameOf = (system) => [strategyOf(system), system.model].filter(Boolean).join(" · ");

function totals(cells) {
  const sum = (figure, among = cells) => among.reduce((total, cell) => total + figure(cell), 0);
  const scored = cells.filter((cell) => cell.chrf != null);
  const failed = cells.filter((cell) => cell.status === "failed").length;
  const usage = {
    input_tokens: sum((cell) => cell.usage.input_tokens),
    output_tokens: sum((cell) => cell.usage.output_tokens),
    cost: cells.some((cell) => cell.usage.cost == null) ? null : sum((cell) => cell.usage.cost),
  };
  return [
    h(
      "div.marks",
      scored.length > 0 && score(sum((cell) => cell.chrf, scored) / scored.length),
      failed > 0 && h("span.badge.failed", t("{n} failed", { n: failed })),
    ),
    h(
      "small",
      effort(
        usage,
        sum((cell) => cell.seconds),
      ),
    ),
  ];
}

export function matrix({ dishes, systems }) {
  const place = (selector) => (system) => h(selector, { "data-system": nameOf(system) });
  const evidence = dishes.map(({ source }) => h("div.evidence", chinese(source)));
  const places = dishes.map(() => systems.map(place("td.waiting")));
  const footers = systems.map(place("td"));
  const answered = systems.map(() => []);
  const column = (system) => h("th", { scope: "col" }, strategyOf(system), h("small", system.model));
  const reference = (text) => h("small.reference", `${t("Reference")}: ${text}`);
  const line = (dish, at) =>
    h("tr", h("th", { scope: "row" }, evidence[at], dish.references.map(reference)), places[at]);
  const table = h(
    "table.matrix",
    h("thead", h("tr", h("th", { scope: "col" }, t("Dish")), systems.map(column))),
    h("tbody", dishes.map(line)),
    h("tfoot", h("tr", h("th", { scope: "row" }, t("Mean score and totals")), footers)),
  );
  return {
    element: h("div.card.scroll", { tabindex: 0, role: "region", "aria-label": t("Comparison") }, table),
    take(results) {
      for (const result of results) {
        const { dish, system } = result;
        if (system == null) {
          fill(evidence[dish], evidenceView(result));
          continue;
        }
        fill(
          places[dish][system],
          cellView(result, `${dishes[dish].source} · ${nameOf(systems[system])}`),
        ).className = result.status;
        answered[system].push(result);
        fill(footers[system], totals(answered[system]));
      }
    },
    end() {
      for (const cell of table.querySelectorAll(".waiting"))
        fill(cell, h("small", t("Not answered"))).className = "";
    },
  };
}
