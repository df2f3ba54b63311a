// Which page the address names. A page is an async function of { signal } and the address's numbers.

import { fill } from "./dom.js";
import { notice } from "./feedback.js";

const main = document.querySelector("main");
let routes = [];
let leaving = new AbortController();

export const section = () => location.hash.split("/")[1] || "menu";

export function go(hash) {
  if (location.hash === hash) redraw();
  else location.hash = hash;
}

export async function redraw() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [pattern, page] = routes.find(([pattern]) => pattern.test(location.hash));
  const [, ...numbers] = location.hash.match(pattern);
  main.setAttribute("aria-busy", "true");
  const content = await page({ signal }, ...numbers).catch((error) => notice("bad", error.message));
  if (signal.aborted) return;
  fill(main, content).removeAttribute("aria-busy");
  document.title = [main.querySelector("h1")?.textContent, "Transcreate"].filter(Boolean).join(" · ");
}

export function start(table) {
  routes = table;
  addEventListener("hashchange", async () => {
    document.querySelector("dialog")?.close();
    document.querySelector(".toasts").replaceChildren();
    await redraw();
    scrollTo(0, 0);
    (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
  });
  return redraw();
}
