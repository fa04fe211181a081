import type { Page } from "@playwright/test";
import { GAMES, button, click, expect, open, radio, region, test } from "./support";

const turn = (page: Page) => page.getByRole("status", { name: "Turn" });
const played = (page: Page) => page.getByRole("list", { name: "Moves so far" }).locator("li");
const choices = (page: Page) => page.getByRole("group", { name: "Your moves" }).getByRole("button");

test("a won game is won by clicks", async ({ page }) => {
  await open(page, "play", { game: "domineering", position: "2x2" });
  await expect(turn(page)).toContainText("you should win");
  await click(page, "b2");
  await expect(turn(page)).toContainText("The engine has no move. You win!");
  await expect(played(page)).toHaveText(["Left b1-b2"]);
});

test("a mistake is punished, and can be taken back", async ({ page }) => {
  await open(page, "play", { game: "nim", position: "1,2" });
  await click(page, "counter 1 of heap 2");
  await expect(turn(page)).toContainText("You have no move. The engine wins.");
  await button(page, "Undo").click();
  await expect(played(page)).toHaveCount(0);
  await button(page, "Hint").click();
  await expect(page.getByRole("status", { name: "Hint" })).toHaveText(
    "This wins: take 1 from heap 2.",
  );
  await click(page, "counter 2 of heap 2");
  await expect(played(page)).toHaveCount(2);
  await choices(page).click();
  await expect(turn(page)).toContainText("You win!");
  await page.goBack();
  await expect(played(page)).toHaveCount(2);
});

test("either side is played, and the engine may start", async ({ page }) => {
  await open(page, "play", { game: "hackenbush", position: "LR" });
  await radio(page.getByRole("radiogroup", { name: "You play" }), "Right").check();
  await expect(turn(page)).toContainText("the engine should win");
  await expect(turn(page)).toContainText("You have no move.");
  await expect(button(page, "Undo")).toBeDisabled();
  await radio(page.getByRole("radiogroup", { name: "First move" }), "Right").check();
  await click(page, "edge e2");
  await expect(played(page)).toHaveText(["Right edge 2", "Left edge 1"]);
});

test("with spoilers off, nothing says who should win", async ({ page }) => {
  await open(page, "play", { game: "nim", position: "1,2" });
  await expect(page.locator("main")).toContainText("should win");
  await page.getByRole("switch", { name: "Spoilers" }).uncheck();
  await expect(page.locator("main")).not.toContainText("should win");
  await expect(turn(page)).toContainText("Your move.");
});

test("a move of several clicks is narrowed down, and can be dropped", async ({ page }) => {
  await open(page, "play", { game: "amazons", position: "x..|#.#|..o" });
  const all = await choices(page).count();
  await click(page, "a1", "c1");
  await expect(choices(page)).toHaveText([/^a1-c1/, /^a1-c1/, /^a1-c1/, /^a1-c1/]);
  await page.keyboard.press("Escape");
  await expect(choices(page)).toHaveCount(all);
  await click(page, "a1", "c1", "a1");
  await expect(played(page).first()).toHaveText("Left a1-c1/a1");
});

test("moves that share their clicks are chosen by name", async ({ page }) => {
  await open(page, "play", { game: "toppling-dominoes", position: "rlrl" });
  await click(page, "b1");
  await expect(choices(page)).toHaveText(["b1 left", "b1 right"]);
});

test("a move is clicked in any part of a sum", async ({ page }) => {
  await open(page, "play", { game: ["nim", "arc-kayles"], position: ["2", "path(3)"] });
  await click(page.getByRole("listbox", { name: "2. Arc Kayles" }), "edge 1-2");
  await expect(played(page)).toHaveText(["Left 2: 1-2", "Right 1: take 2 from heap 1"]);
});

test("under misère play the last move loses", async ({ page }) => {
  await open(page, "play", { game: "nim", position: "1", misere: "on" });
  await expect(turn(page)).toContainText("the engine should win");
  await click(page, "counter 1 of heap 1");
  await expect(turn(page)).toContainText("The engine has no move. The engine wins.");
});

test("a loopy game may be a draw", async ({ page }) => {
  await open(page, "play", { game: "value", position: "dud" });
  await expect(turn(page)).toContainText("it is a draw");
  await button(page, "Hint").click();
  await expect(page.getByRole("status", { name: "Hint" })).toContainText("holds a draw");
});

test("a move that is beyond the list is typed", async ({ page }) => {
  await open(page, "play", { game: "nim", position: "5000000000" });
  const field = page.getByRole("textbox", { name: "Type any move" });
  await field.fill("take 5000000001 from heap 1");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText("no such move");
  await field.fill("take 5000000000 from heap 1");
  await field.press("Enter");
  await expect(turn(page)).toContainText("You win!");
});

test("a winning move of Solve starts a game", async ({ page }) => {
  await open(page, "solve", { game: "clobber", position: "xxo" });
  await button(page, "b1-c1").click();
  await expect(turn(page)).toContainText("You win!");
});

test("a link with a move that cannot be made says so", async ({ page }) => {
  await open(page, "play", { game: "clobber", position: "xxo", move: "a1-b1" });
  await expect(page.getByRole("alert")).toContainText("no such move");
  await button(page, "Start again").click();
  await expect(turn(page)).toContainText("Your move.");
});

test("in every game, clicks lead to a move", async ({ page }) => {
  for (const { name, examples } of GAMES) {
    await open(page, "play", { game: name, position: examples[0] ?? "" });
    const game = region(page, "Game");
    do {
      const offered = await game.locator(".offered").last().getAttribute("aria-label");
      await click(game, offered ?? "");
      await expect(game.locator(".chosen, .played").first()).toBeAttached();
    } while (!page.url().includes("move=") && (await game.locator(".offered").count()) > 0);
    if (!page.url().includes("move=")) await choices(page).first().click();
    await expect(played(page).first()).toContainText("Left");
  }
});
