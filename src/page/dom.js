// Builds elements. Strings only ever become text nodes, so a name cannot become markup.

/** @import { Child } from "./types.d.ts" */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event of its name.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  setChildren(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} kind @param {string} d */
export const path = (kind, d) => svg("path", { class: kind, d });

/** A small drawing that screen readers skip. @param {string} kind @param {string} viewBox @param {Child[]} art */
export const figure = (kind, viewBox, ...art) => svg("svg", { class: kind, viewBox, "aria-hidden": "true" }, ...art);

/** @param {string} label @param {() => unknown} click @param {string} [kind] */
export const button = (label, click, kind) => html("button", { type: "button", class: kind, click }, label);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/** A checkbox with its label. @param {string} label @param {Attributes} attributes */
export const toggle = (label, attributes) =>
  html("label", { class: "toggle" }, html("input", { type: "checkbox", ...attributes }), label);

/**
 * Radio buttons, drawn as a row of tabs.
 * @param {string} legend
 * @param {string} name
 * @param {[value: string, ...label: Child[]][]} options
 * @param {string} chosen
 */
export function choice(legend, name, options, chosen) {
  const labels = options.map(([value, ...label]) =>
    html("label", {}, html("input", { type: "radio", name, value, checked: value === chosen }), ...label),
  );
  return html("fieldset", { class: `choice ${name}` }, html("legend", {}, legend), html("div", {}, ...labels));
}

/** Replaces the children. @param {Element} element @param {Child[]} children */
export function setChildren(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** Sets text only when it differs, so that a live region does not repeat itself. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** An element of index.html. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
