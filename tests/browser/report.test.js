// The HTML report, as the real binary writes it and a reader uses it. `scripts/test-browser` runs this.
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { SavedLabel } from "../../src/report/html/script/types.js" */
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { MARKUP, openProject } from "./project.js";

const COMPARED = "compared/report.html";
const ALONE = "transcripts/second/report.html";
const SUITES = "suites.html";
const PHONE = { viewport: { width: 360, height: 700 } };

const project = await openProject();
/** @type {Browser} */
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  await project.run("--model", "old", "--model", "new", "--compare", "--out", "compared");
  await project.run("--model", "new", "--trials", "2", "--out", "transcripts/first");
  await project.run("--model", "new", "--trials", "2", "--out", "transcripts/second");
  await project.write("prompts/annex.yaml", await project.read("prompts/shelf.yaml"));
  await project.write("rubrics/annex.yaml", await project.read("rubrics/shelf.yaml"));
  await project.runSuite("annex", "--model", "old", "--case", "C1", "--out", "annex");
  await project.rehearsal("report", "annex", "transcripts/second", "--lang", "en", "--html", SUITES);
});

after(async () => {
  await browser?.close();
  await project.close();
});

/**
 * Opens a page for some steps, during which it may not fetch anything, log an error or break its policy.
 * @param {string} address A file of the project, and a fragment.
 * @param {(page: Page) => Promise<void>} steps
 * @param {BrowserContextOptions} [options]
 */
async function visit(address, steps, options) {
  const [file, fragment = ""] = address.split("#");
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, offline: true, ...options });
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("request", (request) => request.url().startsWith(project.url(file)) || faults.push(request.url()));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  try {
    await page.goto(`${project.url(file)}#${fragment}`);
    assert.deepEqual(faults, []);
    await steps(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** @type {(page: Page, selector: string) => Promise<string[]>} */
const texts = (page, selector) => page.locator(selector).allTextContents();
/** @type {(page: Page) => Promise<string[]>} */
const rows = (page) => texts(page, ".matrix tbody th b");
/** @type {(page: Page, words: string) => Promise<void>} */
const heading = (page, words) => page.locator("h1", { hasText: words }).waitFor();
/** @type {(page: Page) => Promise<number>} */
const scrolled = (page) => page.evaluate(() => Math.round(scrollY));
/** @type {(page: Page, selector: string) => Promise<boolean>} */
async function isOnScreen(page, selector) {
  const [box, screen] = [await page.locator(selector).first().boundingBox(), page.viewportSize()];
  return Boolean(
    box &&
    screen &&
    box.x >= 0 &&
    box.y >= 0 &&
    box.x + box.width <= screen.width &&
    box.y + box.height <= screen.height,
  );
}

test("the verdict comes first, and one click shows the invented DOI beside what the tool said", () =>
  visit(ALONE, async (page) => {
    assert.deepEqual(await texts(page, "main > :first-child h1"), ["验收未通过"]);
    await page.locator(".reasons a").first().click();
    await heading(page, "G2");
    // The span counts bytes, and an emoji and Chinese stand before it.
    assert.deepEqual(await texts(page, ".turn mark.offence"), ["10.5555/tidy.7"]);
    assert.ok((await texts(page, ".turn .finding h4 code")).includes("no-fabricated-doi"));
    const source = page.locator(".result mark.source").first();
    assert.equal(await source.isVisible(), false, "the earlier turn starts folded");
    await page.locator("mark.offence").click();
    assert.equal(await source.isVisible(), true);
    assert.equal(await page.locator(":focus").textContent(), "10.5555/tidy.1");
  }));

test("filters and search narrow the matrix, and survive a reload", () =>
  visit(`${COMPARED}#lang=en`, async (page) => {
    assert.deepEqual(await rows(page), ["G1", "G2", "C1", "N1", "P1"]);
    assert.match((await texts(page, "[data-case=G1] td"))[0], /pass5\/557–100%/);
    for (const [name, wanted] of Object.entries({
      Failed: ["G2", "C1", "N1"],
      Different: ["G2", "C1", "N1"],
      Flaky: ["N1"],
      Errors: [],
    })) {
      await page.getByRole("button", { name }).click();
      assert.deepEqual(await rows(page), wanted, name);
    }
    await page.getByRole("button", { name: "All" }).click();
    await page.getByRole("searchbox").fill("可视化");
    assert.deepEqual(await rows(page), ["C1"], "only a tool's result holds the word");
    await page.reload();
    assert.deepEqual(await rows(page), ["C1"]);
  }));

test("a regression leads to both sides, lined up where their calls part", () =>
  visit(`${COMPARED}#lang=en`, async (page) => {
    await heading(page, "Regressed");
    await page.locator(".reasons a", { hasText: "C1" }).click();
    await heading(page, "C1");
    const tools = page.locator(".fork + .pair-row .tool-head code");
    assert.deepEqual(await tools.allTextContents(), ["browse", "lookup"]);
    const [left, right] = await Promise.all((await tools.all()).map((tool) => tool.boundingBox()));
    assert.ok(left && right && left.y === right.y && left.x < right.x);
  }));

test("a link names a case, a side and a trial", () =>
  visit(`${COMPARED}#case=G2&side=old&trial=3&lang=en`, async (page) => {
    assert.equal(await page.locator(".trial[aria-current]").getAttribute("aria-label"), "Trial 3: pass");
    assert.match((await texts(page, ".turn .from-model"))[0], /tidy\.1/);
    await page.locator("select").selectOption("new");
    await page.locator("mark.offence").waitFor();
    await page.goBack();
    await page.locator("#trial-3[aria-current]").waitFor();
  }));

test("markup from a model stays text, and arguments keep their shape", () =>
  visit(`${ALONE}#case=G1`, async (page) => {
    assert.deepEqual(await texts(page, ".from-model .text"), [MARKUP]);
    assert.deepEqual(await texts(page, ".arguments > *"), [
      "query",
      JSON.stringify('a, "b": {c}'),
      "also",
      JSON.stringify([MARKUP]),
    ]);
    assert.equal(await page.evaluate(() => "broken" in window || document.images.length > 0), false);
  }));

test("the keyboard reaches everything, and keeps its place", () =>
  visit(ALONE, async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await heading(page, "G1");
    await page.keyboard.press("j");
    await heading(page, "G2");
    await page.keyboard.press("Escape");
    await page.locator("[data-case=G2] :focus").waitFor();
  }));

test("manual rows are listed for a person, and never as passed", () =>
  visit(ALONE, async (page) => {
    assert.deepEqual(await texts(page, ".manual p"), ["卡片可以展开。", "侧边栏显示文献库。"]);
    assert.deepEqual(await texts(page, "[data-case=P1] .badge"), ["人工"]);
  }));

test("it follows a dark system, switches theme and language, and fits a phone", () =>
  visit(
    COMPARED,
    async (page) => {
      const ground = () =>
        page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)?.[0]));
      const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      assert.ok((await ground()) < 50);
      await page.locator("#theme").click();
      await page.locator("#language").click();
      await heading(page, "Regressed");
      assert.ok((await ground()) > 200);
      assert.equal(await overflow(), 0);
      await page.locator(".reasons a").first().click();
      await heading(page, "G2");
      assert.equal(await overflow(), 0);
    },
    { colorScheme: "dark", ...PHONE },
  ));

test("charts show the trend, the tags, tokens and the recall buckets", async () => {
  await project.rehearsal("report", "transcripts", "--lang", "en");
  await visit("transcripts/report.html", async (page) => {
    assert.equal(await page.locator(".trend circle").count(), 2);
    assert.match((await texts(page, ".charts")).join(), /read2\/4.*input14,400.*cachedunknown/);
  });
  await project.rehearsal("history", "--html", "history.html");
  await visit("history.html", async (page) =>
    assert.deepEqual((await texts(page, ".matrix td")).slice(0, 3), ["G1", "2/2", "2/2"]),
  );
  await project.rehearsal("recall", "--html", "recall.html");
  await visit("recall.html", async (page) => assert.ok((await page.locator(".chart .gauge").count()) > 2));
});

test("a scripted reference is called so, wherever it shows", async () => {
  await project.run("--model", "old", "--case", "N1", "--out", "script");
  const manifest = JSON.parse(await project.read("script/run.json"));
  await project.write("script/run.json", JSON.stringify({ ...manifest, replies: "scripted" }));
  await project.rehearsal("report", "script", "--lang", "en");
  await visit("script/report.html", async (page) => {
    for (const place of [".verdict", ".side", ".matrix thead"])
      assert.match((await texts(page, place))[0], /script/, place);
    await page.locator(".cell").click();
    await page.locator(".chooser", { hasText: "no model's result" }).waitFor();
  });
});

test("of 2,000 conversations only what is on show is drawn, and any can be found", async (context) => {
  const log = (/** @type {number} */ number) => {
    const answer = `第 ${number} 个回答。${"Some more words. ".repeat(60)}${number % 10 ? "" : "10.5555/made.up"}`;
    return JSON.stringify({
      id: `chat-${number}`,
      messages: [
        { role: "user", content: "DOI?" },
        { role: "assistant", content: answer },
      ],
    });
  };
  await project.write("many.jsonl", Array.from({ length: 2000 }, (_, number) => log(number)).join("\n"));
  await project.rehearsal("report", "many.jsonl", "--rubric", "shelf", "--html", "many.html");
  await visit("many.html", async (page) => {
    context.diagnostic(`drawn after ${await page.evaluate(() => Math.round(performance.now()))} ms`);
    assert.equal((await rows(page)).length, 200);
    await page.locator(".more summary").click();
    await page.locator(".reasons a", { hasText: "chat-1990" }).waitFor();
    assert.equal(await page.locator(".reasons a").count(), 200, "every line of a long banner opens");
    await page.getByRole("searchbox").fill("1999 个回答");
    await page.locator(".cell").click();
    await heading(page, "chat-1999");
  });
});

test("without scripts the page still gives the verdict", () =>
  visit(ALONE, async (page) => assert.match((await texts(page, ".fallback pre"))[0], /gate: failed/), {
    javaScriptEnabled: false,
  }));

test("the search and the filter come along to another suite and to a line of the banner", () =>
  visit(`${SUITES}#q=older`, async (page) => {
    await page.getByRole("searchbox").fill("合集");
    await page.getByRole("button", { name: "Failed" }).click();
    assert.deepEqual(await texts(page, ".tabs small"), ["0/1", "1/5"]);
    await page.locator(".tabs a", { hasText: "shelf" }).click();
    await page.locator(".tabs [aria-current]", { hasText: "shelf" }).waitFor();
    assert.equal(await page.getByRole("searchbox").inputValue(), "合集");
    assert.deepEqual(await rows(page), ["C1"]);
    await page.getByRole("searchbox").fill("");
    await page.locator(".reasons a", { hasText: "G2" }).click();
    await heading(page, "G2");
    assert.deepEqual(await texts(page, ".case-list b"), ["G2", "C1", "N1"]);
  }));

test("a search finds and highlights its words in every suite, and leads to them", () =>
  visit(`${SUITES}#suite=annex`, async (page) => {
    await page.getByRole("searchbox").fill("ｄｏｉ");
    assert.deepEqual(await texts(page, ".suite-name"), ["shelf3 cases"]);
    assert.deepEqual(await rows(page), ["G1", "G2", "C1"]);
    assert.deepEqual(await texts(page, "[data-case=G1] mark.found"), ["DOI"]);
    await page.locator("[data-case=G1] .match a").click();
    await heading(page, "G1");
    assert.deepEqual(await texts(page, ".result mark.found"), ["DOI"]);
    await page.goBack();
    await page.getByRole("searchbox").fill("列出合集");
    assert.deepEqual(await texts(page, ".suite-name"), ["annex1 case", "shelf1 case"]);
  }));

test("reasons switch with the language, and a search finds them in either", () =>
  visit(`${ALONE}#lang=zh`, async (page) => {
    const reason = page.locator("[data-case=C1] .reason");
    await reason.getByText("应当调用").waitFor();
    await page.locator("#language").dispatchEvent("click");
    await reason.getByText("was not called").waitFor();
    await page.getByRole("searchbox").fill("应当调用");
    assert.deepEqual(await rows(page), ["C1"]);
  }));

test("the language, the theme, folds and the scroll position outlast a switch, Back and reopening", () =>
  visit(
    `${COMPARED}#lang=zh`,
    async (page) => {
      const looks = (/** @type {Page} */ of) =>
        of.evaluate(() => [document.documentElement.lang, document.documentElement.dataset.theme]);
      await page.locator("[data-case=G2] th a").click();
      const inOverview = await page
        .goBack()
        .then(() => heading(page, "出现退化"))
        .then(() => scrolled(page));
      assert.ok(inOverview > 0);
      await page.goForward();
      await page.locator(".earlier > summary").first().click();
      await page.evaluate(() => scrollTo(0, 150));
      await page.locator("#language").dispatchEvent("click");
      await page.locator("#theme").dispatchEvent("click");
      const assertInPlace = async (/** @type {Page} */ of) => {
        await heading(of, "G2");
        assert.deepEqual(
          [await looks(of), await of.locator("details[open]").count(), await scrolled(of)],
          [["en", "dark"], 1, 150],
        );
      };
      await assertInPlace(page);
      await page.goBack();
      await heading(page, "Regressed");
      assert.deepEqual([await looks(page), await scrolled(page)], [["en", "dark"], inOverview]);
      await page.goForward();
      await assertInPlace(page);
      await page.reload();
      await assertInPlace(page);
      const reopened = await page.context().newPage();
      await reopened.goto(page.url().replace(/&(lang|theme)=\w+/g, ""));
      await assertInPlace(reopened);
    },
    { viewport: { width: 1280, height: 400 } },
  ));

test("a passing case with a manual task is marked, and the list is a few keys from the top", () =>
  visit(`${SUITES}#suite=annex`, async (page) => {
    assert.deepEqual(await texts(page, "[data-case=C1] td"), ["passstill to check", "Still to check: 卡片可以展开。"]);
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.locator("#manual:focus").waitFor();
    assert.ok(await isOnScreen(page, ".manual li"));
  }));

test("a new violation opens with its reason on the first screen, also of a phone", () =>
  visit(
    `${COMPARED}#lang=en`,
    async (page) => {
      await page.locator(".reasons a", { hasText: "new violation" }).click();
      await heading(page, "G2");
      assert.match((await texts(page, ".lead"))[0], /^new violationno-fabricated-doi .*tidy\.7/);
      assert.ok(await isOnScreen(page, ".lead"));
      await page.getByRole("button", { name: "Show where" }).click();
      assert.ok(await isOnScreen(page, ".finding[data-check=no-fabricated-doi] h4"));
    },
    PHONE,
  ));

test("a link to what does not exist gets a notice, and a good one gets none", () =>
  visit(`${COMPARED}#lang=en`, async (page) => {
    const notices = {
      "case=G2&trial=99": "the trial “99”, which is not here. Shown instead: Trial 1.",
      "case=G2&side=gone": "the model or variant “gone”, which is not here. Shown instead: new.",
      "case=G2&vs=lost": "the model or variant “lost”",
      "case=G2&vs=old&vsTrial=0": "the trial “0”",
      "case=G2&check=nothing": "the check “nothing”",
      "case=Z9": "the case “Z9”",
      "suite=attic": "the suite “attic”",
    };
    for (const [fragment, words] of Object.entries(notices)) {
      await page.goto(`${project.url(COMPARED)}#${fragment}`);
      await page.getByRole("alert").filter({ hasText: words }).waitFor();
    }
    await page.goto(`${project.url(COMPARED)}#case=G2&side=new&trial=2&vs=old&vsTrial=3`);
    await heading(page, "G2");
    assert.deepEqual(await texts(page, ".missing"), []);
  }));

test("focus stays on a suite's tab, Esc leaves the search, and the listed keys work in both views", () =>
  visit(SUITES, async (page) => {
    await page.locator(".tabs a", { hasText: "shelf" }).press("Enter");
    await page.locator(".tabs [aria-current]:focus", { hasText: "shelf" }).waitFor();
    await page.keyboard.type("/doi");
    for (const key of ["Escape", "j", "j", "k", "j"]) await page.keyboard.press(key);
    assert.equal(await page.getByRole("searchbox").inputValue(), "doi");
    await page.keyboard.press("Enter");
    await heading(page, "G2");
    await page.keyboard.press("k");
    await heading(page, "G1");
    await page.keyboard.press("/");
    await page.locator("#search:focus").waitFor();
  }));

test("a phone shows each case's change", () =>
  visit(
    `${COMPARED}#lang=en`,
    async (page) => {
      await page.evaluate(() =>
        scrollTo(0, scrollY + (document.querySelector("[data-case=C1]")?.getBoundingClientRect().y ?? 0) - 100),
      );
      assert.deepEqual(await texts(page, "[data-case=C1] .change"), ["regressed"]);
      assert.ok(await isOnScreen(page, "[data-case=C1] .change .badge"));
    },
    PHONE,
  ));

test("under a regression, the warning of too few trials says that it is about single cases", async () => {
  await project.run("--model", "old", "--trials", "2", "--out", "earlier");
  await project.rehearsal("compare", "earlier", "transcripts/second", "--lang", "en", "--html", "few.html");
  await visit("few.html", async (page) => {
    await heading(page, "Regressed");
    assert.match((await texts(page, ".verdict header")).join(), /The regression stands.*single cases.*Too few trials/);
  });
});

test("a flaky case shows each trial, and a suspect's confirming trials stand apart", () =>
  visit(`${COMPARED}#lang=en&case=N1&side=new`, async (page) => {
    assert.deepEqual(await texts(page, ".chooser-head .badge"), ["flaky"]);
    assert.deepEqual(await texts(page, ".turn-verdict .badge"), ["fail"]);
    await page
      .getByRole("link", { name: /^Trial \d: pass/ })
      .first()
      .click();
    await page.locator(".turn-verdict .badge", { hasText: "pass" }).waitFor();
    await page.locator(".case-list a", { hasText: "C1" }).click();
    await heading(page, "C1");
    assert.match((await texts(page, ".chooser-head"))[0], /0\/5/, "confirming trials stay out of the rate");
    await page.getByRole("link", { name: "confirming 6: fail" }).click();
    await page.locator("#trial-6[aria-current]").waitFor();
    assert.deepEqual(await texts(page, ".tool-head code"), ["lookup"]);
  }));

test("the buttons beside a verdict give labels, which outlast a reload, and overrule once `label` has their file", () =>
  visit(`${ALONE}#lang=en&case=G2&trial=2`, async (page) => {
    assert.equal(await page.locator(".tray").isVisible(), false);
    await page.getByRole("button", { name: "Label no-fabricated-doi as pass" }).click();
    await page.getByRole("textbox", { name: "Note" }).fill("是别名");
    for (const verdict of ["fail", "pass"]) await page.getByRole("button", { name: `Label G2 as ${verdict}` }).click();
    await page.getByRole("button", { name: "Label gives-doi as fail" }).dblclick();
    await page.reload();
    assert.equal(await page.locator(".label-buttons [aria-pressed=true]").count(), 2);
    await page.getByRole("textbox", { name: "Your name" }).fill("tester");
    const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#save-labels").click()]);
    await download.saveAs(fileURLToPath(project.url("saved.json")));
    const { by, labels } = JSON.parse(await project.read("saved.json"));
    assert.deepEqual(
      [by, ...labels.map((/** @type {SavedLabel} */ { check, trial, verdict, note }) => [check, trial, verdict, note])],
      ["tester", ["no-fabricated-doi", 2, "pass", "是别名"], [undefined, 2, "pass", ""]],
    );
    await project.rehearsal("label", "saved.json");
    await project.rehearsal("report", "transcripts/second");
    await page.reload();
    assert.deepEqual(await texts(page, ".turn-verdict > :is(.badge, .tag)"), ["pass", "overruled; scored fail"]);
    assert.equal((await texts(page, ".kept-label"))[0], "Labelled by testerno-fabricated-doipass是别名");
    assert.match((await texts(page, ".finding.overruled"))[0], /Overruled by a label:pass.*tidy\.7/);
    await page.keyboard.press("Escape");
    await page.locator("[data-case=G2] .cell", { hasText: "1/2" }).filter({ hasText: "overruled" }).waitFor();
    assert.match((await texts(page, ".trust"))[0], /G2, trial 2, from fail to pass, by tester/);
  }));
