// The first page: drop a file, or go back to a menu.

import { api } from "../api.js";
import { field, pageHeading } from "../controls.js";
import { fill, h } from "../dom.js";
import { attempt, confirmed } from "../feedback.js";
import { dishes, languageName, when } from "../format.js";
import { t } from "../i18n.js";
import { go, redraw } from "../router.js";

export const menuName = (menu) => menu.files.join(", ");

function uploader(setup, signal) {
  const [status, column] = [h("div"), h("input", { maxlength: 100 })];
  const megabytes = setup.max_upload_bytes >> 20;
  const upload = (files) =>
    attempt(status, async () => {
      if (files.reduce((size, file) => size + file.size, 0) > setup.max_upload_bytes) {
        throw new Error(
          t("That is over the limit of {megabytes} MB; split it, or use the command line.", { megabytes }),
        );
      }
      const body = new FormData();
      files.forEach((file) => body.append("files", file));
      body.append("dish_column", column.value.trim());
      fill(status, h("div.job", h("progress"), h("span.faint", t("Reading the menu…"))));
      const menu = await api.post("menus", body);
      if (!signal.aborted) go(`#/menu/${menu.id}/translate`);
    })();

  const onchange = ({ target }) => {
    if (target.files.length) upload([...target.files]);
    target.value = "";
  };
  const zone = h(
    "label.drop-zone",
    h("input.unseen", { type: "file", multiple: true, onchange }),
    h("span.example", { "aria-hidden": "true" }, h("span.chinese", { lang: "zh" }, "菜单"), h("i"), "Menu"),
    h("strong", t("Drop a menu here, or choose a file")),
    h("span.faint", t("A spreadsheet, document, PDF or photos, up to {megabytes} MB", { megabytes })),
  );
  const dragging = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") upload([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, dragging, { signal });

  const typed = h("textarea", {
    rows: 5,
    required: true,
    lang: "zh",
    placeholder: "凉菜\n夫妻肺片 38\n口水鸡 32",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    upload([new File([typed.value], "menu.txt")]);
  };
  return [
    zone,
    status,
    h(
      "div.other-ways",
      h(
        "details",
        h("summary", t("Type or paste the dishes instead")),
        h(
          "form.stack",
          { onsubmit },
          field(t("One dish a line"), typed),
          h("div.actions", h("button", t("Read these dishes"))),
        ),
      ),
      h(
        "details",
        h("summary", t("Choose the column of dishes")),
        field(
          t("Header or letter"),
          column,
          t("Only needed if the wrong column is read. Set it, then drop the file."),
        ),
      ),
    ),
  ];
}

function listed(menu) {
  const { options } = menu;
  const remove = async () => {
    const explanation = t("Its approvals stay in the restaurant's memory.");
    if (!(await confirmed(t("Remove {name}?", { name: menuName(menu) }), explanation, t("Remove")))) return;
    await api.delete(`menus/${menu.id}`);
    redraw();
  };
  const facts = [
    options?.restaurant,
    dishes(menu.dishes),
    options && languageName(options.to),
    when(menu.added),
  ];
  return h(
    "li",
    h(
      "a",
      { href: `#/menu/${menu.id}` },
      h("strong", menuName(menu)),
      h("span.faint", facts.filter(Boolean).join(" · ")),
    ),
    (menu.job || !options) && h("span.badge", menu.job ? t("Translating") : t("Not translated")),
    h("button.link", { onclick: remove }, t("Remove")),
  );
}

export async function shelfPage({ signal }) {
  const [setup, menus] = await Promise.all([api.get("setup"), api.get("menus")]);
  return h(
    "div.narrow.stack",
    pageHeading(
      t("Translate a menu"),
      t("See the cost first, check the doubtful dishes, and keep your corrections."),
    ),
    uploader(setup, signal),
    menus.length > 0 && [h("h2", t("Your menus")), h("ul.card.listing", menus.map(listed))],
  );
}
