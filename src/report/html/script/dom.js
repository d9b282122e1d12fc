// Builds elements. A string only ever becomes a text node or an attribute's value, never markup.

/** @import { Child } from "./types.js" */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

/**
 * @param {string} selector A tag and its classes, as in `div.card.wide`.
 * @param {Attributes | null} [attributes] A function listens to the event of that name.
 * @param {Child[]} children
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElement(tag), classes, attributes, children);
}

/**
 * @param {string} selector
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 */
export function svg(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {string[]} classes
 * @param {Attributes | null | undefined} attributes
 * @param {Child[]} children
 */
function dress(element, classes, attributes, children) {
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  adopt(element, children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child} child
 */
function adopt(parent, child) {
  if (Array.isArray(child)) child.forEach((each) => adopt(parent, each));
  else if (child) parent.append(child);
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  adopt(parent, children);
}

/**
 * @param {string} classes As in `.reasoning`.
 * @param {Child} summary
 * @param {Child[]} content
 */
export function fold(classes, summary, ...content) {
  return h(`details${classes}`, null, h("summary", null, summary), content);
}

/**
 * A fold whose content is built when it first opens.
 * @param {string} classes
 * @param {Child} summary
 * @param {() => Child} content
 */
export function lazyFold(classes, summary, content) {
  const details = fold(classes, summary);
  details.addEventListener("toggle", () => adopt(details, content()), { once: true });
  return details;
}
