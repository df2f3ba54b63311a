// The bar above every page: navigation, spending, language and theme.

import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { money } from "./format.js";
import { language, switchLanguage, t } from "./i18n.js";
import { redraw, section } from "./router.js";
import { recall, remember } from "./storage.js";

const root = document.documentElement;
const spending = h("span.spending");

async function showSpending() {
  const { spent, ceiling, requests } = await api.get("spending").catch(() => ({}));
  if (!requests) return fill(spending);
  spending.title = t("Spent since the server started, and its ceiling");
  const asked = t("{n} request|{n} requests", { n: requests });
  fill(spending, spent ? t("{done} of {total}", { done: money(spent), total: money(ceiling) }) : asked);
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (recall("theme") ?? system) === "dark" ? "light" : "dark";
  // Switching back to the system's theme goes back to following it.
  remember("theme", wanted === system ? null : wanted);
  root.dataset.theme = recall("theme", "");
}

function otherLanguage() {
  switchLanguage();
  drawMasthead();
  document.querySelector(".masthead .language").focus();
  redraw();
}

export function drawMasthead() {
  root.lang = language === "zh" ? "zh-Hans" : "en";
  root.dataset.theme = recall("theme", "");
  const pages = { menu: t("Menu"), compare: t("Compare"), text: t("Text"), runs: t("Runs") };
  const link = ([name, label]) =>
    h("a", { href: `#/${name}`, "aria-current": name === section() && "page" }, label);
  const [otherTag, otherName] = language === "en" ? ["zh", "中文"] : ["en", "English"];
  fill(
    document.querySelector(".masthead"),
    h("a.brand", { href: "#/menu" }, h("img", { src: "icon.svg", alt: "" }), "Transcreate"),
    h("nav", Object.entries(pages).map(link)),
    h(
      "div.switches",
      spending,
      h("button.link.language", { onclick: otherLanguage, lang: otherTag }, otherName),
      h("button.link.theme", {
        onclick: switchTheme,
        "aria-label": t("Light or dark"),
        title: t("Light or dark"),
      }),
    ),
  );
  showSpending();
}

addEventListener("hashchange", drawMasthead);
addEventListener("spent", showSpending);
