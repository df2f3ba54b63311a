// A dish's crop of the photo, beside the name and price that were read from it.

import { api, url } from "../api.js";
import { checkbox, field } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

const readingOf = (row) => ({ source: row.source, price: row.price, omitted: row.status === "omitted" });

/** `send(request)` makes the handler that carries out a request and takes the rows that it returns. */
export function readingView(path, row, send) {
  const source = h("input", { value: row.source, required: true, maxlength: 200, lang: "zh" });
  const price = h("input", { value: row.price, maxlength: 100 });
  const omitted = checkbox("omitted", t("Not a dish; leave it out"), row.status === "omitted");
  const onsubmit = send(() => {
    const reading = {
      source: source.value,
      price: price.value.trim() || null,
      omitted: omitted.control.checked,
    };
    return api.put(`${path}/reading`, { reading, seen: readingOf(row) });
  });
  const correction = h(
    "details.correction",
    { open: row.misread },
    h("summary", t("Correct the name or price")),
    h(
      "form",
      { onsubmit },
      field(t("Chinese"), source),
      field(t("Price"), price),
      h("button", t("Confirm")),
      omitted,
    ),
  );
  // The server draws each crop, so one is asked for only when it is there to be seen.
  const crop = h("img.crop", { src: url(`${path}/crop`), loading: "lazy", alt: t("This dish in your file") });
  return {
    element: h("div.reading", crop, correction),
    isFor: (latest) =>
      JSON.stringify([readingOf(latest), latest.misread]) === JSON.stringify([readingOf(row), row.misread]),
  };
}
