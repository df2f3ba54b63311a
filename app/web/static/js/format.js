// Figures and the server's fixed words, as a person reads them.

import { language, t } from "./i18n.js";

export function money(dollars) {
  if (dollars == null) return t("price unknown");
  const digits = dollars > 0 && dollars < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return dollars.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });
}

export const seconds = (value) =>
  value < 1 ? `${Math.max(Math.round(value * 1000), 1)}\u00a0ms` : `${value.toFixed(1)}\u00a0s`;

export const tokens = (usage) => t("{n} token|{n} tokens", { n: usage.input_tokens + usage.output_tokens });

export const dishes = (n) => t("{n} dish|{n} dishes", { n });

export const when = (moment) =>
  new Date(moment).toLocaleString(language === "zh" ? "zh-CN" : "en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
  });

export function languageName(tag) {
  try {
    return new Intl.DisplayNames(language, { type: "language" }).of(tag);
  } catch {
    return tag;
  }
}

/** A status, category, style or other name that the API gives. */
export function word(name) {
  const words = {
    approved: t("Approved"),
    ok: t("OK"),
    review: t("To review"),
    failed: t("Failed"),
    omitted: t("Left out"),
    plain: t("Plain"),
    concrete: t("Concrete"),
    creative: t("Creative"),
    abstract: t("Abstract"),
    descriptive: t("Descriptive"),
    pinyin: t("Pinyin"),
    traditional: t("Traditional"),
    cultural: t("Cultural"),
    functional: t("Functional"),
    file: t("Your file"),
    model: t("Model"),
    lexicon: t("Lexicon"),
    glossary: t("Glossary"),
    "en-GB": t("British"),
    "en-US": t("American"),
  };
  return words[name] ?? name;
}
