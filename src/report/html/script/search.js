// Finds the words of a search in any case or width of letter, and highlights them.
import { h } from "./dom.js";

const CHARACTERS_BEFORE = 24;
const CHARACTERS_AFTER = 120;

/** @param {string} text */
export const folded = (text) => text.normalize("NFKD").toLowerCase();

/** @param {string | undefined} query */
export const termsOf = (query = "") => folded(query).split(/\s+/).filter(Boolean);

/**
 * @param {string} text
 * @param {string[]} terms
 * @returns {[start: number, end: number][]} In order, and none overlaps another.
 */
function occurrences(text, terms) {
  const whole = folded(text);
  if (!terms.some((term) => whole.includes(term))) return [];
  // Folding changes lengths, so each unit of the folded text notes the character that it came from.
  let offset = 0;
  const origins = [...text].flatMap((character) =>
    Array(folded(character).length).fill([offset, (offset += character.length)]),
  );
  /** @type {[number, number][]} */
  const found = [];
  for (const term of terms)
    for (let at = whole.indexOf(term); at >= 0; at = whole.indexOf(term, at + term.length))
      found.push([origins[at][0], origins[at + term.length - 1][1]]);
  /** @type {[number, number][]} */
  const merged = [];
  for (const [start, end] of found.sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/**
 * The part of a text around its first match.
 * @param {string} text
 * @param {string[]} terms
 */
export function snippet(text, terms) {
  const [start, end] = occurrences(text, terms)[0] ?? [0, 0];
  const [from, to] = [Math.max(0, start - CHARACTERS_BEFORE), end + CHARACTERS_AFTER];
  return `${from > 0 ? "…" : ""}${text.slice(from, to).toWellFormed()}${to < text.length ? "…" : ""}`;
}

/**
 * @param {Iterable<Element>} elements
 * @param {string[]} terms
 */
export function highlight(elements, terms) {
  if (terms.length === 0) return;
  for (const element of elements) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
    for (const node of nodes)
      for (const [start, end] of occurrences(node.data, terms).reverse()) {
        node.splitText(end);
        const match = node.splitText(start);
        match.replaceWith(h("mark.found", null, match.data));
      }
  }
}
