// A retriever for `rehearsal recall --retriever 'node examples/retriever.mjs'`. Put your own in place of `rank`.
import { createInterface } from "node:readline";

/** @typedef {{ id: string, kind: string, text: string, source: string, key: string | null, pinned: boolean }} Card */

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

/**
 * @param {string} text
 * @returns {Set<string>} Its dictionary words, without those of one character.
 */
function words(text) {
  const segments = [...segmenter.segment(text.normalize("NFKC").toLowerCase())];
  return new Set(segments.filter((part) => part.isWordLike && part.segment.length > 1).map((part) => part.segment));
}

/**
 * Ranks by shared words, so that a pinned card comes after a relevant one.
 * @param {Card[]} cards Oldest first.
 * @param {string} query
 * @returns {string[]} Ids, best first.
 */
function rank(cards, query) {
  const asked = words(query);
  return cards
    .map((card) => {
      const held = words(`${card.text} ${card.key ?? ""} ${card.source}`);
      return { card, score: [...asked].filter((word) => held.has(word)).length };
    })
    .filter(({ card, score }) => score > 0 || card.pinned)
    .reverse()
    .sort((a, b) => b.score - a.score)
    .map(({ card }) => card.id);
}

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{ cards: Card[], query: string }} */
  const { cards, query } = JSON.parse(line);
  console.log(JSON.stringify({ ranked: rank(cards, query) }));
}
