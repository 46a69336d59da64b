// Rank the passages by BM25. Every word must be there, and words in quotes must follow each other.
"use strict";

(() => {
  const [SATURATION, LENGTH_WEIGHT] = [1.2, 0.6]; // BM25's k1 and b
  const WEIGHTS = { heading: 3, defined: 3, started: 0.4, together: 1.6, statement: 1.3 };
  const MOST_SHOWN = 40;
  const WORD = /[\p{L}\p{N}\p{M}]+/gu;
  // Case, accents and plurals do not matter.
  const fold = (word) => word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("œ", "oe").replace(/(?<=...)s$/, "");
  const wordsOf = (text) => (text.match(WORD) ?? []).map(fold);
  const plain = (html) => html.replace(/<[^>]+>|&#?\w+;/g, " ");
  const spaced = (words) => ` ${words.join(" ")} `;
  const likeness = (word, wanted) => (word === wanted ? 1 : wanted.length > 2 && word.startsWith(wanted) ? WEIGHTS.started : 0);

  const passages = PASSAGES.map(([link, page, heading, html]) => {
    const [words, above] = [wordsOf(plain(html)), wordsOf(plain(heading || page))];
    const defined = wordsOf(plain(html.match(/<strong>.*?<\/strong>/g)?.join(" ") ?? ""));
    return { link, page, heading, html, words, above, defined, line: spaced([...above, "|", ...words]) };
  });
  const meanLength = passages.reduce((sum, { words }) => sum + words.length, 0) / passages.length;

  function ranked(query) {
    const wanted = wordsOf(query);
    const phrases = [...query.matchAll(/["“«]([^"“”«»]+)["”»]/g)].map(([, phrase]) => wordsOf(phrase)).filter((words) => words.length);
    const count = (words, word) => words.reduce((sum, found) => sum + likeness(found, word), 0);
    const counts = passages.map(({ words, above, defined }) =>
      wanted.map((word) => count(words, word) + WEIGHTS.heading * count(above, word) + WEIGHTS.defined * count(defined, word)),
    );
    const rarity = wanted.map((_, w) => {
      const holding = counts.filter((found) => found[w]).length;
      return Math.log(1 + (passages.length - holding + 0.5) / (holding + 0.5));
    });
    function score({ words, line, html }, p) {
      if (!counts[p].every(Boolean) || !phrases.every((phrase) => line.includes(spaced(phrase)))) return 0;
      const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * Math.max(words.length, meanLength / 2)) / meanLength);
      const sum = counts[p].reduce((total, found, w) => total + (rarity[w] * found) / (found + damping), 0);
      return sum * (line.includes(spaced(wanted)) ? WEIGHTS.together : 1) * (html.startsWith("<blockquote") ? WEIGHTS.statement : 1);
    }
    return passages.map((passage, p) => ({ ...passage, score: score(passage, p) })).filter(({ score }) => score).sort((one, other) => other.score - one.score);
  }

  /** Tags, entities and whole formulas pass through untouched. */
  const highlighted = (html, wanted) =>
    html.replace(/<math.*?<\/math>|<[^>]+>|&#?\w+;|([\p{L}\p{N}\p{M}]+)/gsu, (all, word) =>
      word && wanted.some((one) => likeness(fold(word), one)) ? `<mark>${word}</mark>` : all,
    );

  const [field, found, results] = ["main input", "#found", "#results"].map((part) => document.querySelector(part));

  function search() {
    const wanted = wordsOf(field.value);
    const hits = ranked(field.value);
    found.textContent = !wanted.length ? SAY.search_help : hits.length ? `${SAY.found} ${hits.length}` : SAY.none;
    const article = ({ link, page, heading, html }) =>
      `<article><h2><a href="${link}">${highlighted(heading ? `<small>${page}</small> ${heading}` : page, wanted)}</a></h2>${highlighted(html, wanted)}</article>`;
    results.innerHTML = hits.slice(0, MOST_SHOWN).map(article).join("");
    markOverflows(results);
  }

  field.value = new URLSearchParams(location.search).get("q") ?? "";
  field.addEventListener("input", () => {
    search();
    history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`);
  });
  search();
})();
