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
 * @property {string} [check] The check whose reason leads the view.
 * @property {string} [show] `manual` opens the overview at its list of manual tasks.
 * @property {string} [filter]
 * @property {string} [q]
 * @property {string} [lang]
 * @property {string} [theme]
 */

/** @type {(hash: string) => Route} */
const routeOf = (hash) => Object.fromEntries(new URLSearchParams(hash.slice(1)));

export const currentRoute = () => routeOf(location.hash);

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
 * Changes the filter or the search in the address, and in every link that is already drawn.
 * @param {Pick<Route, "filter" | "q">} changes
 */
export function narrowRoute(changes) {
  history.replaceState(history.state, "", amended(changes));
  for (const link of document.querySelectorAll("a"))
    if (link.hash) link.setAttribute("href", hashOf({ ...routeOf(link.hash), ...changes }));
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
 * @param {string} [check]
 */
export function linkToCase(suite, id, column, trial, check) {
  return linkTo(suite, { case: id, side: column?.label, trial: trial && String(trial.number), check });
}
