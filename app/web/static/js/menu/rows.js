// The list of dishes under review. Rows are drawn only as they come near, so a long menu stays quick.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { rowView } from "./row.js";

const ROWS_AT_A_TIME = 40;

/** `rows` is kept up to date in place, and `onchange` is called after each change to it. */
export function rowList(menu, rows, onchange, signal) {
  const [list, end] = [h("ul.card.dishes"), h("div")];
  const views = new Map();
  let waiting = [];
  let edits = 0;

  function drawMore() {
    for (const at of waiting.splice(0, ROWS_AT_A_TIME)) {
      views.set(at, rowView(rows[at], review));
      list.append(views.get(at).element);
    }
    // Observing afresh reports the end again if it is still in view.
    nearTheEnd.unobserve(end);
    if (waiting.length) nearTheEnd.observe(end);
  }

  const nearTheEnd = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && drawMore(), {
    rootMargin: "800px",
  });
  signal.addEventListener("abort", () => nearTheEnd.disconnect());

  const review = {
    menu,
    alternatives: {},
    take(changed) {
      edits++;
      if (changed.some((row) => row.source !== rows[row.row].source)) offerAlternatives();
      for (const row of changed) {
        rows[row.row] = row;
        views.get(row.row)?.show(row);
      }
      onchange();
    },
    async reload() {
      const before = edits;
      const latest = (await api.get(`menus/${menu.id}/rows`)).rows;
      // An edit that was answered meanwhile may be newer than this list.
      if (edits !== before) return review.reload();
      review.take(latest.filter((row) => JSON.stringify(row) !== JSON.stringify(rows[row.row])));
    },
    move(element, step) {
      if (step > 0 && !element.nextElementSibling) drawMore();
      const next = step > 0 ? element.nextElementSibling : element.previousElementSibling;
      next?.querySelector("textarea").focus({ preventScroll: true });
      next?.scrollIntoView({ block: "nearest" });
    },
  };

  async function offerAlternatives() {
    review.alternatives = await api.get(`menus/${menu.id}/alternatives`);
    for (const at of Object.keys(review.alternatives)) views.get(Number(at))?.show();
  }

  offerAlternatives();
  // Coming back to the tab shows what other people have approved meanwhile.
  addEventListener("focus", () => review.reload().catch(() => {}), { signal });

  return {
    element: h("div", list, end),
    show(chosen) {
      views.clear();
      waiting = chosen.map(({ row }) => row);
      fill(list, !chosen.length && h("li.empty", t("No dishes here.")));
      drawMore();
    },
  };
}
