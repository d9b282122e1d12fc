// All that the page shows is in its address, so that any view can be linked to.
/** @import { Column, Suite, Trial } from "./types.js" */

/**
 * @typedef {object} Route
 * @property {string} [suite]
 * @property {string} [case]
 * @property {string} [side] A column's label.
 * @property {string} [trial]
 * @property {string} [vs] The column shown beside `side`.
 * @property {string} [vsTrial]
 * @property {string} [filter]
 * @property {string} [q]
 * @property {string} [lang]
 * @property {string} [theme]
 */

/** @returns {Route} */
export function currentRoute() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Route} route */
function hashOf(route) {
  return `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;
}

/**
 * The address of the current view with some changes.
 * @param {Route} changes
 */
export function amended(changes) {
  return hashOf({ ...currentRoute(), ...changes });
}

/**
 * The address of another view. The reader's filter, language and theme come along.
 * @param {Suite} suite
 * @param {Route} [place]
 */
export function linkTo(suite, place) {
  const { filter, q, lang, theme } = currentRoute();
  return hashOf({ suite: suite.name, filter, q, lang, theme, ...place });
}

/**
 * @param {Suite} suite
 * @param {string} id
 * @param {Column} [column]
 * @param {Trial} [trial]
 */
export function linkToCase(suite, id, column, trial) {
  return linkTo(suite, { case: id, side: column?.label, trial: trial && String(trial.number) });
}
