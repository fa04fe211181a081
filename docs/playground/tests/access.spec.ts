/** On a phone, by keyboard alone, and in light and dark. */

import type { Locator, Page } from "@playwright/test";
import { button, expect, open, position, region, settled, test, value } from "./support";

const WIDE = { game: ["domineering", "rewrite"], position: ["1x30", "x(o.)*o.>.(..)*.x: xo.o."] };
const SCREENS: [string, Record<string, string | string[]>][] = [
  ["solve", WIDE],
  ["solve", { game: "clobber", position: "3x3", view: "options" }],
  ["play", WIDE],
  ["calculate", { explain: "^^ > *" }],
  ...["numbers", "forms", "sums", "nimbers", "star", "temperature", "ups"].map(
    (lesson): [string, Record<string, string>] => ["learn", { lesson }],
  ),
];

async function tabTo(page: Page, target: Locator): Promise<void> {
  for (let presses = 0; presses < 60; presses += 1) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab does not reach ${target.toString()}`);
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

test("a position is edited and played by keyboard alone", async ({ page }) => {
  await open(page, "solve", { game: "domineering", position: "2x3" });
  await tabTo(page, page.getByRole("listbox"));
  await press(page, "ArrowRight", "ArrowRight", "ArrowDown", "Enter");
  await expect(position(page)).toHaveValue("...|..#");
  await settled(page);
  await press(page, "ArrowUp", "Space");
  await expect(value(page)).toHaveText("±1");
  await tabTo(page, page.getByRole("link", { name: "Play this" }));
  await press(page, "Enter");
  await expect(page.getByRole("option", { name: "b1" })).toBeAttached();
  await tabTo(page, page.getByRole("listbox"));
  await press(page, "ArrowRight", "Enter");
  await expect(page.getByRole("list", { name: "Moves so far" })).toHaveText("Left b1-b2");
  await tabTo(page, button(page, "Undo"));
  await press(page, "Enter");
  await expect(page.getByRole("status", { name: "Turn" })).toContainText("Your move.");
  await tabTo(page, button(page, "a1-a2"));
  await press(page, "Enter");
  await expect(region(page, "Game")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("no screen is wider than the phone", async ({ page }) => {
    for (const [screen, values] of SCREENS) {
      await open(page, screen, values);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });

  test("a move is tapped", async ({ page }) => {
    await open(page, "play", { game: "clobber", position: "oxo" });
    await page.getByRole("option", { name: "b1" }).tap();
    await page.getByRole("option", { name: "c1" }).tap();
    await expect(page.getByRole("list", { name: "Moves so far" })).toHaveText("Left b1-c1");
  });
});

test("the page and its pictures follow the system's light or dark", async ({ page }) => {
  await open(page, "solve");
  const [body, picture] = [page.locator("body"), page.locator(".drawn").first()];
  await expect(body).toHaveCSS("background-color", /^rgb\(2\d\d, /);
  await expect(picture).toHaveCSS("filter", "none");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(body).toHaveCSS("background-color", /^rgb\(\d\d, /);
  await expect(body).toHaveCSS("color", /^rgb\(2\d\d, /);
  await expect(picture).toHaveCSS("filter", /invert/);
});
