// Form controls that several pages use.

import { h } from "./dom.js";
import { languageName, word } from "./format.js";

const LANGUAGES = "en zh-Hans zh-Hant ar de es fr id it ja ko ms nl pl pt ru th tr vi".split(" ");
let hints = 0;

export function field(label, control, hint) {
  const id = `hint-${++hints}`;
  if (hint) control.setAttribute("aria-describedby", id);
  return h("div.field", h("label", h("span", label), control), hint && h("small", { id }, hint));
}

/** If `chosen` is no longer offered, the first choice stands. */
export function select(name, choices, chosen, label = word) {
  const options = choices.map((value) => h("option", { value, selected: value === chosen }, label(value)));
  return h("select", { name }, options);
}

export const languageSelect = (name, chosen) =>
  select(name, [...new Set([...LANGUAGES, chosen])], chosen, languageName);

export const checkbox = (name, label, checked) =>
  h("label.check", h("input", { type: "checkbox", name, checked }), label);

/** Checkboxes or radio buttons drawn as pills. */
export function pills(type, name, choices, chosen, label = String) {
  const pill = (value) =>
    h(
      "label.pill",
      h("input", { type, name, value, checked: chosen.includes(value) }),
      h("span", label(value)),
    );
  return h("div.pills", choices.map(pill));
}

export const group = (legend, ...content) => h("fieldset", h("legend", legend), content);

export const badge = (status) => h(`span.badge.${status}`, word(status));

export const pageHeading = (title, subtitle, ...actions) =>
  h("div.page-heading", h("div", h("h1", title), h("p.faint", subtitle)), h("div.actions", actions));

export const backLink = (href, label) => h("a.back", { href }, label);
