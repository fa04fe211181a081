/** Positions that are too hard. */

import type { Page } from "@playwright/test";
import { address, button, click, expect, open, position, test, value } from "./support";

const HARD = { game: "domineering", position: "9x9" };

async function expectNextAnswer(page: Page): Promise<void> {
  await position(page).fill("2x2");
  await expect(value(page)).toHaveText("±1");
  await expect(page.getByRole("alert")).toHaveCount(0);
}

test("progress is shown, and the work can be cancelled and tried again", async ({ page }) => {
  await open(page, "solve", { game: "domineering", position: "2x3" });
  await position(page).fill(HARD.position);
  const status = page.locator(".status");
  await expect(status).toContainText(/[1-9][\d,]* positions · \d+ MiB/);
  await expect(value(page)).toHaveCount(0);
  const [busy] = await Promise.all([
    Promise.race(page.workers().map((it) => it.waitForEvent("close"))),
    button(page, "Cancel").click(),
  ]);
  expect(page.workers()).not.toContain(busy);
  await expect(status).toContainText("Cancelled.");
  await button(page, "Try again").click();
  await expect(status).toContainText("positions");
  await expectNextAnswer(page);
});

test("a position is edited while it is being solved", async ({ page }) => {
  await page.goto(address("solve", HARD));
  await expect(page.getByRole("region", { name: "Answer" }).getByRole("progressbar")).toBeVisible();
  await click(page, "b1");
  await expect(position(page)).toHaveValue(/^\.#\.{7}\|/);
  await expectNextAnswer(page);
});

test("the limit on memory ends the work with a message", async ({ page }) => {
  await open(page, "solve", { game: "domineering", position: "2x3" });
  await page.getByRole("combobox", { name: "Memory limit" }).selectOption("64");
  await page.goto(address("solve", { game: "clobber", position: "6x6" }));
  await expect(page.getByRole("alert")).toContainText("The memory limit of 64 MiB was reached.");
  await page.getByRole("combobox", { name: "Game" }).selectOption("domineering");
  await expectNextAnswer(page);
});

test("the lines before a hard one keep their answers", async ({ page }) => {
  await page.goto(address("calculate", { script: '1 + 1\ndomineering("9x9")' }));
  await button(page.getByRole("region", { name: "Calculate" }), "Cancel").click();
  await expect(page.getByRole("list", { name: "Answers" }).locator("output")).toHaveText(["2"]);
});

test("play that is too deep, and a board that is too large, are refused", async ({ page }) => {
  await open(page, "solve", { game: "toads-and-frogs", position: "t(.)^5000f" });
  await expect(page.getByRole("alert")).toContainText("too deep");
  // This may be too deep for the browser before it is for the engine, which then needs a new worker.
  await open(page, "solve", { game: "value", position: `${"(".repeat(5000)}1${")".repeat(5000)}` });
  await expect(page.getByRole("alert").first()).toContainText(/too deep|stack/);
  await open(page, "solve", { game: "domineering", position: "100000x100000" });
  await expect(page.getByRole("alert")).toContainText("largest board");
  await expectNextAnswer(page);
});

test("an engine that cannot be loaded says so", async ({ context }) => {
  const page = await context.newPage();
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("The engine did not start");
});

test("an old answer goes, however fast the position changes", async ({ page }) => {
  await open(page, "solve", { game: "domineering", position: "2x3" });
  const changes = await position(page).evaluate(async (field: HTMLInputElement) => {
    let count = 0;
    for (; count < 200 && document.querySelector("output"); count += 1) {
      field.value = `9x${9 + (count % 2)}`;
      field.dispatchEvent(new Event("input"));
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return count;
  });
  expect(changes).toBeLessThan(200);
});

test("a hard value keeps no other part from being edited, and one Cancel ends it", async ({
  page,
}) => {
  const sum = { game: ["nim", "value"], position: ["3", 'domineering("9x9")'] };
  await page.goto(address("solve", sum));
  await click(page, "heap 1");
  await expect(position(page).first()).toHaveValue("4");
  await button(page.getByRole("region", { name: "Answer" }), "Cancel").click();
  await expect(page.locator(".status")).toHaveText([/Cancelled/, /Cancelled/]);
});
