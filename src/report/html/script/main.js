// Draws the view that the address names, and keeps the keyboard's place across views.
/** @import { Route } from "./route.js" */
/** @import { Suite } from "./types.js" */
import { caseView } from "./case.js";
import { report } from "./data.js";
import { fill, h } from "./dom.js";
import { historyView, listingView } from "./listing.js";
import { overview } from "./overview.js";
import { badge } from "./parts.js";
import { amended, currentRoute, linkTo } from "./route.js";
import { headline } from "./verdict.js";
import { say, speak } from "./words.js";

/** @type {Route | undefined} */
let drawn;

function drawPage() {
  const route = currentRoute();
  const language = route.lang === "en" || route.lang === "zh" ? route.lang : report.language;
  speak(language);
  document.documentElement.dataset.theme = route.theme ?? "";
  const holders = report.suites.filter(({ cases }) => cases.some(({ id }) => id === route.case));
  const suite = report.suites.find(({ name }) => name === route.suite) ?? holders.at(0) ?? report.suites.at(0);
  const index = suite?.cases.findIndex(({ id }) => id === route.case) ?? -1;
  const isCase = suite !== undefined && index >= 0;
  const tables = report.listing
    ? listingView(report.listing)
    : suite || report.histories.length === 0
      ? null
      : historyView(report.histories);
  const focused = document.activeElement?.id;
  fill(
    document.getElementById("page") ?? document.body,
    topBar(suite, isCase, language),
    isCase ? caseView(suite, index, route) : (tables ?? overview(suite, drawn?.case)),
    h("footer", null, h("span", null, suite && say.keys), h("span", null, `rehearsal ${report.version}`)),
  );
  document.title = [isCase && route.case, suite && headline().words, suite?.name, "rehearsal"]
    .filter(Boolean)
    .join(" · ");
  if (drawn?.case === route.case) document.getElementById(focused ?? "")?.focus();
  else arrive(isCase);
  showHighlights();
  drawn = route;
}

/**
 * @param {Suite | undefined} suite
 * @param {boolean} isCase
 * @param {string} language
 */
function topBar(suite, isCase, language) {
  const { tone, words } = headline();
  const go = (/** @type {Route} */ changes) => location.replace(amended(changes));
  const isDark = () =>
    (currentRoute().theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";
  return h(
    "header.top",
    null,
    h("b.brand", null, "rehearsal"),
    isCase && suite
      ? [h("a", { rel: "up", href: linkTo(suite) }, `← ${suite.name} · ${say.overview}`), badge(tone, words)]
      : h("span", null, suite?.name),
    h("span.spacer"),
    h(
      "button.button",
      { id: "language", click: () => go({ lang: language === "zh" ? "en" : "zh" }) },
      say.otherLanguage,
    ),
    h(
      "button.button",
      {
        id: "theme",
        title: say.theme,
        "aria-label": say.theme,
        click: () => go({ theme: isDark() ? "light" : "dark" }),
      },
      "◐",
    ),
  );
}

/**
 * A case opens at its top, and the overview at the row of the case that was open.
 * @param {boolean} isCase
 */
function arrive(isCase) {
  const row = [...document.querySelectorAll("tr")].find(
    ({ dataset }) => !isCase && dataset.case !== undefined && dataset.case === drawn?.case,
  );
  scrollTo(0, 0);
  if (row) row.querySelector("a")?.focus();
  else if (drawn) document.querySelector("h1")?.focus({ preventScroll: true });
}

/** Scrolls each box, and not the page, to what matters in it. */
function showHighlights() {
  for (const box of document.querySelectorAll("pre, .case-list")) {
    const wanted = box.querySelector("mark, [aria-current]");
    if (wanted instanceof HTMLElement) box.scrollTop = wanted.offsetTop - box.clientHeight / 2;
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const selector = { j: "[rel=next]", k: "[rel=prev]", Escape: "[rel=up]", "/": "#search" }[event.key];
  const target = selector && document.querySelector(selector);
  if (!(target instanceof HTMLElement)) return;
  event.preventDefault();
  if (target instanceof HTMLInputElement) target.focus();
  else target.click();
}

addEventListener("hashchange", drawPage);
addEventListener("keydown", onKey);
drawPage();
