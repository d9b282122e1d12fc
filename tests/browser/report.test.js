// The HTML report, as the real binary writes it and a reader uses it. `scripts/test-browser` runs this.
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { MARKUP, openProject } from "./project.js";

const COMPARED = "compared/report.html";
const ALONE = "transcripts/second/report.html";

const project = await openProject();
/** @type {Browser} */
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  await project.run("--model", "old", "--model", "new", "--compare", "--out", "compared");
  await project.run("--model", "new", "--trials", "2", "--out", "transcripts/first");
  await project.run("--model", "new", "--trials", "2", "--out", "transcripts/second");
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
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true, ...options });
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
    await page.close();
  }
}

/** @type {(page: Page, selector: string) => Promise<string[]>} */
const texts = (page, selector) => page.locator(selector).allTextContents();
/** @type {(page: Page) => Promise<string[]>} */
const rows = (page) => texts(page, ".matrix tbody th b");
/** @type {(page: Page, words: string) => Promise<void>} */
const heading = (page, words) => page.locator("h1", { hasText: words }).waitFor();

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
    { colorScheme: "dark", viewport: { width: 360, height: 700 } },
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
  const manifest = JSON.parse(await readFile(new URL(project.url("script/run.json")), "utf8"));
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
    await page.getByRole("searchbox").fill("1999 个回答");
    await page.locator(".cell").click();
    await heading(page, "chat-1999");
  });
});

test("without scripts the page still gives the verdict", () =>
  visit(ALONE, async (page) => assert.match((await texts(page, ".fallback pre"))[0], /gate: failed/), {
    javaScriptEnabled: false,
  }));
