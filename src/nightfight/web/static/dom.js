// Building elements. Strings only ever become text nodes, so no name can turn into markup.

export const $ = (selector) => document.querySelector(selector);

const present = (children) => children.flat(Infinity).filter((c) => c || c === 0);

/** A handler that does nothing while its last run, if that gave a promise, is unfinished. */
function oneAtATime(handler) {
  let busy = false;
  return (...given) => {
    const result = busy ? undefined : handler(...given);
    if (!(result instanceof Promise)) return;
    busy = true;
    result.finally(() => (busy = false));
  };
}

/** h("button.primary", {onclick}, "Go"). Children that are false, null or "" are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), name === "onclick" ? oneAtATime(value) : value);
    else if (value === true && !name.startsWith("aria-")) element.setAttribute(name, "");
    else if (name.startsWith("aria-") || value || value === 0) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

/** Replace an element's children. The focus stays on the control that has the same data-key. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...present(children));
  if (!focused) return;
  element.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

export function button(label, onclick, look = "") {
  return h(`button${look}`, { type: "button", onclick, "data-key": label }, label);
}

export const field = (label, control, look = "") => h(`label.field${look}`, h("span", label), control);

export const check = (label, more = {}) => h("label.check", h("input", { type: "checkbox", ...more }), label);

export const input = (value = "", more = {}) => h("input", { value, autocomplete: "off", ...more });

export const number = (value, more = {}) => input(value, { type: "number", min: 0, ...more });

/** Each choice is a value, or [value, label]. */
export function select(choices, chosen, more = {}) {
  const options = choices.map((choice) => {
    const [value, label] = Array.isArray(choice) ? choice : [choice, choice];
    const option = h("option", { selected: value === chosen }, label);
    option.value = value;
    return option;
  });
  return h("select", more, options);
}

/** A row of fields that ends in a button. */
export function form(fields, label, submit, look = "") {
  const submitOnce = oneAtATime(submit);
  const onsubmit = (event) => {
    event.preventDefault();
    submitOnce();
  };
  return h("form.row", { onsubmit }, fields, h(`button${look}`, { "data-key": label }, label));
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A chance is shown as none or as certain only if it is. */
export function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

export function bar(share) {
  const filled = h("span");
  filled.style.width = `${share * 100}%`;
  return h("span.bar", { "aria-hidden": true }, filled);
}
