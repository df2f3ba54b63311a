// The interface's language. Its English wording is the key to the Chinese.

import { recall, remember } from "./storage.js";
import { CHINESE } from "./zh/interface.js";
import { inChinese } from "./zh/notes.js";

export let language = recall("language", navigator.language.startsWith("zh") ? "zh" : "en");

export function switchLanguage() {
  language = language === "en" ? "zh" : "en";
  remember("language", language);
}

/** t("{n} dish|{n} dishes", { n }): the forms on either side of a bar are singular and plural. */
export function t(english, values = {}) {
  const forms = ((language === "zh" && CHINESE[english]) || english).split("|");
  return forms.at(values.n === 1 ? 0 : -1).replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
}

/** A sentence from the server, which writes English. One with no known Chinese is shown as it came. */
export const said = (sentence) => (language === "zh" ? inChinese(sentence) : sentence);
