// Every element is built here, and a string child is always a text node: data can never become markup.

/** h("a.button.small", { href, onclick }, "Open"). The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  fill(element, children);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "value") element.value = value ?? "";
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return element;
}

/** Replaces the children. Lists are flattened, and what is false, null or empty is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const chinese = (text) => h("span.chinese", { lang: "zh" }, text);

export function debounce(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

/** Wraps a request so that a slow answer to an old call never follows the answer to a newer one. */
export function latestOnly(request, show, showError) {
  let latest = 0;
  return async () => {
    const call = ++latest;
    try {
      const answer = await request();
      if (call === latest) show(answer);
    } catch (error) {
      if (call === latest) showError(error);
    }
  };
}

/** Enter, unless an input method is using it to settle a word. */
export const onEnter = (action) => (event) => event.key === "Enter" && !event.isComposing && action(event);

/** Ctrl+Enter, or ⌘+Enter, anywhere in a form submits it. */
export function submitOnControlEnter(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
}
