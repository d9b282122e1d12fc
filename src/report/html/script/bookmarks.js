// Where the reader was in each view: its open folds, its scroll position and the keyboard's place.
import { pageKey, store, stored } from "./storage.js";

/** @typedef {{ folds: number[], rows: number, top: number, focus: number }} Bookmark Elements go by their order. */

const MOST_BOOKMARKS = 50;
const CONTROLS = "#page :is(a, button, summary, input, select)";

/** @type {Map<string, Bookmark>} The latest comes last. */
const bookmarks = new Map(stored("bookmarks"));

/** @param {string} view */
export const bookmarkOf = (view) => bookmarks.get(pageKey + view);

/** @param {string} view The one on show. */
export function leaveBookmark(view) {
  bookmarks.delete(pageKey + view);
  bookmarks.set(pageKey + view, {
    folds: [...document.querySelectorAll("details")].flatMap(({ open }, index) => (open ? index : [])),
    rows: document.querySelectorAll("tr[data-case]").length,
    top: scrollY,
    focus: [...document.querySelectorAll(CONTROLS)].findIndex((control) => control === document.activeElement),
  });
  store("bookmarks", [...bookmarks].slice(-MOST_BOOKMARKS));
}

/** @param {Bookmark} bookmark */
export function reopenFolds({ folds }) {
  const all = document.querySelectorAll("details");
  for (const details of folds.flatMap((index) => all[index] ?? [])) {
    details.open = true;
    // The browser's own event comes too late for a fold that fills itself to count in the page's height.
    details.dispatchEvent(new Event("toggle"));
  }
}

/** @param {Bookmark} bookmark */
export function returnTo({ top, focus }) {
  scrollTo(0, top);
  const control = document.querySelectorAll(CONTROLS)[focus];
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}
