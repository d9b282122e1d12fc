// Draws the view that the address names, and keeps the reader's choices and place across views.
/** @import { Bookmark } from "./bookmarks.js" */
/** @import { Route } from "./route.js" */
/** @import { Suite } from "./types.js" */
import { bookmarkOf, leaveBookmark, reopenFolds, returnTo } from "./bookmarks.js";
import { caseView } from "./case.js";
import { report } from "./data.js";
import { fill, h } from "./dom.js";
import { onKey } from "./keys.js";
import { labelTray } from "./labels.js";
import { historyView, listingView } from "./listing.js";
import { overview, showManualList } from "./overview.js";
import { badge, missingNotice } from "./parts.js";
import { amended, currentRoute, linkTo } from "./route.js";
import { highlight, termsOf } from "./search.js";
import { store, stored } from "./storage.js";
import { headline } from "./verdict.js";
import { say, speak } from "./words.js";

/** @type {{ view: string, case: string | undefined } | undefined} */
let drawn;
/** @type {Pick<Route, "lang" | "theme">} */
let looks = { ...stored("looks") };

/** A new address may set the language and the theme. An old one that the reader goes back to may not undo a choice. */
function followAddress() {
  const isReturn = history.state !== null;
  const { lang = looks.lang, theme = looks.theme } = currentRoute();
  if (!isReturn || !drawn) looks = { lang, theme };
  history.replaceState({}, "", lang === looks.lang && theme === looks.theme ? undefined : amended(looks));
  drawPage(isReturn || !drawn);
}

/** @param {typeof looks} choice */
function chooseLooks(choice) {
  looks = { ...looks, ...choice };
  store("looks", { ...stored("looks"), ...choice });
  history.replaceState({}, "", amended(choice));
  drawPage(true);
}

/** @param {boolean} isReturn Whether the reader comes back to this view, and did not follow a link to it. */
function drawPage(isReturn) {
  keepPlace();
  const route = currentRoute();
  const language = looks.lang === "en" || looks.lang === "zh" ? looks.lang : report.language;
  speak(language);
  document.documentElement.dataset.theme = looks.theme ?? "";
  const named = report.suites.find(({ name }) => name === route.suite);
  const suite =
    named ?? report.suites.find(({ cases }) => cases.some(({ id }) => id === route.case)) ?? report.suites.at(0);
  const index = suite?.cases.findIndex(({ id }) => id === route.case) ?? -1;
  const isCase = suite !== undefined && index >= 0;
  const view = JSON.stringify([
    suite?.name,
    route.case,
    route.side,
    route.trial,
    route.vs,
    route.vsTrial,
    route.check,
    route.show,
  ]);
  const bookmark = bookmarkOf(view);
  const tables = report.listing
    ? listingView(report.listing)
    : suite || report.histories.length === 0
      ? null
      : historyView(report.histories);
  const focused = document.activeElement?.id;
  fill(
    document.getElementById("page") ?? document.body,
    topBar(suite, isCase, language),
    route.suite && !named && missingNotice("suite", route.suite, suite?.name),
    route.case && !isCase && missingNotice("case", route.case, say.overview),
    isCase ? caseView(suite, index, route) : (tables ?? overview(suite, { case: drawn?.case, rows: bookmark?.rows })),
    h("footer", null, h("span", null, suite && say.keys), h("span", null, `rehearsal ${report.version}`)),
    labelTray(),
  );
  document.title = [isCase && route.case, suite && headline().words, suite?.name, "rehearsal"]
    .filter(Boolean)
    .join(" · ");
  highlight(document.querySelectorAll(".case-head h1, .text, .tool, .finding > p, .finding h4"), termsOf(route.q));
  if (bookmark) reopenFolds(bookmark);
  showHighlights();
  if (isReturn && bookmark) returnTo(bookmark);
  else if (route.show === "manual" && !isCase) showManualList();
  else if (drawn && drawn.case === route.case) document.getElementById(focused ?? "")?.focus();
  else arrive(isCase, bookmark);
  drawn = { view, case: route.case };
}

function keepPlace() {
  if (drawn) leaveBookmark(drawn.view);
}

/**
 * @param {Suite | undefined} suite
 * @param {boolean} isCase
 * @param {string} language
 */
function topBar(suite, isCase, language) {
  const { tone, words } = headline();
  const isDark = () =>
    (looks.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";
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
      { id: "language", click: () => chooseLooks({ lang: language === "zh" ? "en" : "zh" }) },
      say.otherLanguage,
    ),
    h(
      "button.button",
      {
        id: "theme",
        title: say.theme,
        "aria-label": say.theme,
        click: () => chooseLooks({ theme: isDark() ? "light" : "dark" }),
      },
      "◐",
    ),
  );
}

/**
 * A case opens at its top or at what was searched for, and the overview at the row of the case that was open.
 * @param {boolean} isCase
 * @param {Bookmark | undefined} bookmark
 */
function arrive(isCase, bookmark) {
  const row = [...document.querySelectorAll("tr")].find(
    ({ dataset }) => !isCase && dataset.case !== undefined && dataset.case === drawn?.case,
  );
  scrollTo(0, row && bookmark ? bookmark.top : 0);
  if (row) row.querySelector("a")?.focus();
  else if (drawn) document.querySelector("h1")?.focus({ preventScroll: true });
  if (!currentRoute().check)
    document.querySelector(":is(.turn, .paired-turn) mark.found")?.scrollIntoView({ block: "nearest" });
}

/** Scrolls each box, and not the page, to what matters in it. */
function showHighlights() {
  for (const box of document.querySelectorAll("pre, .case-list")) {
    const wanted = box.querySelector("mark, [aria-current]");
    if (wanted instanceof HTMLElement) box.scrollTop = wanted.offsetTop - box.clientHeight / 2;
  }
}

history.scrollRestoration = "manual";
addEventListener("hashchange", followAddress);
addEventListener("keydown", onKey);
for (const event of ["scrollend", "toggle", "pagehide"]) addEventListener(event, keepPlace, { capture: true });
followAddress();
