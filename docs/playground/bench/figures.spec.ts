/** Prints the figures of the page in docs/performance.md. It checks each answer, and no time. */

import { readFileSync, readdirSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type Page, chromium, expect, test } from "@playwright/test";
import { address, cliJson, open, position, value } from "../tests/support";

const RUNS = 5;
const HARD = [
  { game: "domineering", board: "6x6" },
  { game: "clobber", board: "4x4" },
];

/** Opens a page with no cache, and gives the seconds until it has named the winning moves. */
async function timeOfOpening(page: Page, url: string): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  const now = () => document.querySelector(".opening") && performance.now() / 1000;
  return Number(await (await page.waitForFunction(now, null, { polling: 10 })).jsonValue());
}

/** The seconds from typing a position until its value and its winning moves are on the page. */
async function timeOfTyping(page: Page, text: string): Promise<number> {
  return position(page).evaluate(async (field: HTMLInputElement, typed) => {
    const answer = () => document.querySelector(".opening")?.closest("section")?.textContent;
    const [before, start] = [answer(), performance.now()];
    field.value = typed;
    field.dispatchEvent(new Event("input"));
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (answer() && answer() !== before) resolve(null);
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    return (performance.now() - start) / 1000;
  }, text);
}

/** Each run has a browser of its own, which has compiled nothing. */
async function inNewBrowser(time: (page: Page) => Promise<number>): Promise<number> {
  const browser = await chromium.launch();
  const seconds = await time(await browser.newPage());
  await browser.close();
  return seconds;
}

async function best(time: () => Promise<number> | number): Promise<number> {
  const times = [];
  for (let run = 0; run < RUNS; run += 1) times.push(await time());
  return Math.min(...times);
}

test("figures", async () => {
  const paths = readdirSync("dist", { recursive: true, encoding: "utf8" }).map(
    (it) => `dist/${it}`,
  );
  const files = paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  console.log(`The whole site, with gzip: ${(bytes / 1e6).toFixed(2)} MB`);
  const first = await best(() => inNewBrowser((page) => timeOfOpening(page, "./")));
  console.log(`The first answer: ${first.toFixed(2)} s`);

  for (const { game, board } of HARD) {
    let expected = "";
    const ofCli = await best(() => {
      const start = performance.now();
      const words = ["solve", game, board, "--threads", "1", "--notation", "unicode"];
      expected = (cliJson(...words) as { value: string }).value;
      return (performance.now() - start) / 1000;
    });
    const ofPage = await best(() =>
      inNewBrowser(async (page) => {
        await open(page, "solve", { game });
        // A person takes about this long to type.
        await page.waitForTimeout(2000);
        const seconds = await timeOfTyping(page, board);
        expect(await value(page).textContent()).toBe(expected);
        return seconds;
      }),
    );
    const url = address("solve", { game, position: board });
    const ofLink = await best(() => inNewBrowser((page) => timeOfOpening(page, url)));
    const times = `${ofPage.toFixed(3)} s, against ${ofCli.toFixed(3)} s`;
    console.log(`${game} ${board}: ${times}, which is ${(ofPage / ofCli).toFixed(1)} times`);
    console.log(`  from opening a link to it: ${ofLink.toFixed(2)} s`);
  }
});
