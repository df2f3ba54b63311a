// Calls to the JSON API.

import { h } from "./dom.js";
import { said, t } from "./i18n.js";

export function url(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return `api/${path}${pairs.length ? "?" + new URLSearchParams(pairs) : ""}`;
}

async function send(method, path, { query, body, signal } = {}) {
  const json = body && !(body instanceof FormData);
  let response;
  try {
    response = await fetch(url(path, query), {
      method,
      signal,
      body: json ? JSON.stringify(body) : body,
      headers: json ? { "Content-Type": "application/json" } : {},
    });
  } catch (error) {
    throw signal?.aborted
      ? error
      : new Error(t("The server is not answering. Start it again; your work is kept."));
  }
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  const message = error ? said(error) : t("The server failed; its log has the details.");
  throw Object.assign(new Error(message), { status: response.status });
}

async function call(method, path, options) {
  const response = await send(method, path, options);
  return response.status === 204 ? null : response.json();
}

export const api = {
  get: (path, query, signal) => call("GET", path, { query, signal }),
  post: (path, body) => call("POST", path, { body }),
  put: (path, body, query) => call("PUT", path, { body, query }),
  delete: (path, query) => call("DELETE", path, { query }),
};

/** Saves a file, and returns a sentence for each thing that its format could not hold. */
export async function download(path, { query, body } = {}) {
  const response = await send(body ? "POST" : "GET", path, { query, body });
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return JSON.parse(response.headers.get("X-Losses"));
}
