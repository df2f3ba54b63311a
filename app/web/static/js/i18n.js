// The interface's language. Its English wording is the key to the Chinese.

import { recall, remember } from "./storage.js";
import common from "./zh/common.js";
import compare from "./zh/compare.js";
import menu from "./zh/menu.js";
import runs from "./zh/runs.js";
import { SENTENCES } from "./zh/server.js";
import text from "./zh/text.js";

export const CHINESE = { ...common, ...menu, ...compare, ...text, ...runs };

const PATTERNS = Object.entries(SENTENCES).map(([english, chinese]) => [
  new RegExp(`^${english.replace(/[.()]/g, "\\$&").replaceAll("{}", "(.+?)")}$`),
  chinese,
]);

export let language = recall("language", navigator.language.startsWith("zh") ? "zh" : "en");

export function switchLanguage() {
  language = language === "en" ? "zh" : "en";
  remember("language", language);
}

/** The forms on either side of a bar, as in "{n} dish|{n} dishes", are singular and plural. */
export function t(english, values = {}) {
  const forms = ((language === "zh" && CHINESE[english]) || english).split("|");
  return forms
    .at(values.n === 1 ? 0 : -1)
    .replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
}

/** A sentence from the server, which writes English. One with no known Chinese is shown as it came. */
export function said(sentence) {
  const [pattern, chinese] =
    (language === "zh" && PATTERNS.find(([pattern]) => pattern.test(sentence))) || [];
  if (!pattern) return sentence;
  const [, ...parts] = sentence.match(pattern);
  return chinese.replaceAll("{}", () => said(parts.shift()));
}
