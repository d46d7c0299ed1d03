/** Making elements. Text is only ever added as text. */
import { t } from "playground/ui/words.js";

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An element. `on...` properties are listeners; `t` and `tLabel` name strings that follow the language.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "t" || name === "tLabel") element.dataset[name] = value;
    else if (name === "style") element.style.cssText = value;
    else element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  label(element);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const kept = children.flat().filter((child) => child != null && child !== false);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/** Words an element that names its string. @param {HTMLElement} element */
export function label(element) {
  const { t: text, tLabel } = element.dataset;
  if (text) element.textContent = t(text);
  if (tLabel) element.ariaLabel = t(tLabel);
  if (tLabel && element.matches("button")) element.title = t(tLabel);
}

/** Words every such element inside `root`, as after a change of language. @param {ParentNode} root */
export function labelAll(root) {
  for (const element of root.querySelectorAll("[data-t], [data-t-label]"))
    label(/** @type {HTMLElement} */ (element));
}

/** Gives an element another string. @type {(element: HTMLElement, key: string) => void} */
export function relabel(element, key) {
  if (element.dataset.t === key) return;
  element.dataset.t = key;
  label(element);
}

/**
 * Disables a control for a reason, which ui/reasons.js shows; without one, enables it. The native `disabled` would throw
 * a keyboard user's focus away, and hear no tap.
 * @template {HTMLElement} Control
 * @param {Control} control
 * @param {string | false} reason
 */
export function disable(control, reason) {
  control.ariaDisabled = reason ? "true" : null;
  control.ariaDescription = reason || null;
  return control;
}

let tabbedTo = false;

export function followFocus() {
  // `:focus-visible` cannot tell: it also holds for a menu or a text field that was clicked.
  let last = "";
  for (const type of ["keydown", "pointerdown", "focusin"]) {
    const note = () => {
      if (type !== "focusin") last = type;
      if (type !== "keydown") tabbedTo = last === "keydown";
    };
    addEventListener(type, note, { capture: true });
  }
}

/** Whether the focus came by keyboard. A control that was only clicked should not take the page's shortcuts. */
export const focusedByKeyboard = () => tabbedTo;

/** Whether a key or a paste is meant for a text field. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("textarea, input:not([type=range], [type=checkbox])");

/** The part of the page with this name, as `hide` and `show` in a link know it. @param {string} name */
export const partNamed = (name) =>
  /** @type {HTMLElement | null} */ (document.querySelector(`[data-part="${name}"]`));

/** This page's address with a link's fields. @param {string} link */
export const addressOf = (link) => `${location.href.split(/[?#]/)[0]}#${link}`;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} key
 * @param {(event: MouseEvent) => void} onclick
 * @param {Record<string, any>} [attributes]
 */
export const button = (key, onclick, attributes) =>
  h("button", { type: "button", t: key, onclick, ...attributes });

/** @param {string} path Strokes on a 16 by 16 grid. */
export function icon(path) {
  const [svg, shape] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  shape.setAttribute("d", path);
  svg.append(shape);
  return svg;
}

/**
 * @param {string} key
 * @param {string} path
 * @param {(event: MouseEvent) => void} onclick
 * @param {Record<string, any>} [attributes]
 */
export const iconButton = (key, path, onclick, attributes) =>
  h("button", { type: "button", class: "quiet square", tLabel: key, onclick, ...attributes }, icon(path));

export const CLOSE_ICON = "M4 4l8 8M12 4l-8 8";
