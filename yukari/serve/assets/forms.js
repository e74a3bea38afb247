// The parts of a form.

import { sentence } from "/api.js";

// `submit` gets the values by name. What it throws is shown in the form, and what was typed stays.
export function form(buttonText, submit, ...fields) {
  const problem = html("p", { class: "problem", role: "alert", hidden: "" });
  const button = html("button", { class: "primary" }, buttonText);
  const onsubmit = async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    [button.ariaDisabled, problem.hidden] = ["true", true];
    try {
      await submit(valuesOf(event.target));
    } catch (error) {
      problem.replaceChildren(...sentence(error.message));
      problem.hidden = false;
    }
    button.ariaDisabled = null;
  };
  const onkeydown = (event) => {
    // The Enter that ends a composition is the input method's.
    if (event.key === "Enter" && !isEnter(event) && event.target.matches("input")) event.preventDefault();
  };
  return html("form", { class: "form", onsubmit, onkeydown }, fields, problem, html("div", {}, button));
}

export function field(label, control, hint) {
  return html("label", { class: "field" }, html("span", {}, label), control, hint && html("small", {}, hint));
}

export const textBox = (name, attributes = {}) =>
  html("input", { name, type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });

// One of several ways, each as [value, label, ...its own fields]. Only the chosen way's fields are shown and sent.
export function ways(name, legend, chosen, ...options) {
  const offered = options.filter(Boolean);
  const parts = offered.map(([, , ...fields]) => html("fieldset", { class: "way" }, fields));
  const show = (shown) => parts.forEach((part, index) => (part.hidden = part.disabled = offered[index][0] !== shown));
  const radios = offered.map(([value, label]) => {
    const radio = html("input", { type: "radio", name, value, checked: value === chosen ? "" : null, oninput: () => show(value) });
    return html("label", {}, radio, html("span", {}, label));
  });
  show(chosen);
  return html("fieldset", { class: "ways" }, html("legend", {}, legend), html("div", { class: "radios" }, radios), parts);
}

export const valuesOf = (element) => Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, value.trim?.()]));

export function fillIn(element, values) {
  for (const control of element.elements) {
    const value = values[control.name];
    if (value === undefined || (control.type === "radio" && control.value !== value)) continue;
    if (control.options && ![...control.options].some((option) => option.value === value)) control.add(new Option(value));
    Object.assign(control, control.type === "radio" ? { checked: true } : { value });
    control.dispatchEvent(new Event("input"));
  }
}

// Names are parted by lines or commas. Between Japanese names a space will do, unless those are used.
export function namesIn(text) {
  const isList = /[\n,、，;；\t]/.test(text) || /[A-Za-z]/.test(text.normalize("NFKC"));
  const between = /\n/.test(text) && !/[、，]/.test(text) ? /\n/ : isList ? /[\n,、，;；\t]/ : /\s+/;
  return text.split(between).map((name) => name.trim().replace(/,$/, "")).filter(Boolean);
}
