import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button, cli, click, expect, open, position, radio, test, value } from "./support";

const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

test("a link opens the same state elsewhere", async ({ page, context }) => {
  await open(page, "solve", { game: "clobber", position: "xxo" });
  await button(page, "Add a part").click();
  await page.getByRole("combobox", { name: "Game" }).last().selectOption("value");
  await position(page).last().fill("{1|0} + 1 # a & b = 100%");
  await radio(page, "Tree").check();
  await button(page, "Copy link").click();
  const other = await context.newPage();
  await other.goto(await clipboard(page));
  await expect(position(other).last()).toHaveValue("{1|0} + 1 # a & b = 100%");
  await expect(value(other)).toHaveText("{2↑|1↑}");
  await expect(radio(other, "Tree")).toBeChecked();
});

test("Back undoes a click, or a run of typing", async ({ page }) => {
  await open(page, "solve", { game: "clobber", position: "xo" });
  await position(page).press("End");
  await position(page).pressSequentially("xoxo");
  await click(page, "f1");
  await expect(position(page)).toHaveValue("xoxox.");
  await page.getByRole("link", { name: "Learn" }).click();
  for (const before of ["xoxox.", "xoxoxo", "xo"]) {
    await page.goBack();
    await expect(position(page)).toHaveValue(before);
  }
  await expect(value(page)).toHaveText("∗");
  await page.goForward();
  await expect(position(page)).toHaveValue("xoxoxo");
});

test("a picture downloads as the command line draws it", async ({ page }) => {
  const folder = mkdtempSync(join(tmpdir(), "cgt-"));
  for (const view of ["thermograph", "position"]) {
    await open(page, "solve", { game: "domineering", position: "2x3", view });
    for (const [format, extension] of Object.entries({ SVG: "svg", TikZ: "tex" })) {
      const downloading = page.waitForEvent("download");
      await button(page, `Download ${format}`).click();
      const download = await downloading;
      expect(download.suggestedFilename()).toBe(`${view}.${extension}`);
      const drawn = join(folder, download.suggestedFilename());
      cli(["draw", "domineering", "2x3", `--${view}`, "--out", drawn]);
      expect(readFileSync(await download.path(), "utf8")).toBe(readFileSync(drawn, "utf8"));
    }
  }
  rmSync(folder, { recursive: true });
});

test("a value copies as text or LaTeX", async ({ page }) => {
  await open(page, "solve", { game: "value", position: "1/2 + ↑" });
  await button(page, "Copy text").click();
  expect(await clipboard(page)).toBe("1/2^");
  await button(page, "Copy LaTeX").click();
  expect(await clipboard(page)).toBe(cli(["eval", "1/2^", "--notation", "latex"]).trim());
});

test("text from a link stays text", async ({ page }) => {
  const text = '"><img id=planted src=x onerror=alert(1)><script>alert(2)</script>';
  const links: Parameters<typeof open>[2][] = [
    { game: text, position: text, script: text, explain: text, "try.stalk": text },
    { game: "rewrite", position: text, view: text, step: text, line: text, lesson: text },
    { game: "nim", position: "3", move: text, as: text, order: text, "try.numeral": text },
  ];
  for (const screen of ["solve", "play", "calculate", "learn", "constructor"]) {
    for (const values of links) {
      await open(page, screen, values);
      await expect(page.locator("#planted, body script")).toHaveCount(0);
    }
  }
  await open(page, "solve", links[0]);
  await expect(page.getByRole("alert").first()).toContainText(text);
});

test("a link that is broken or huge gets a message", async ({ page }) => {
  await page.goto("./#solve?game=nim&position=%E0%A4%A");
  await expect(page.getByRole("alert")).toContainText("whole number");
  await open(page, "solve", { game: "nim", position: Array<string>(1000).fill("1") });
  await expect(page.getByRole("alert")).toContainText("24 parts");
});
