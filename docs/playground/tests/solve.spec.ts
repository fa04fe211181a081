import { readFileSync, readdirSync } from "node:fs";
import { GAMES, button, click, expect, open, picture, position, radio } from "./support";
import { region, settled, test, value } from "./support";

test("it opens on a position that is solved", async ({ page }) => {
  await page.goto("./");
  await expect(position(page)).toHaveValue("2x3");
  await expect(value(page)).toHaveText("{2|-1/2}");
  await expect(page.getByRole("img", { name: "Thermograph" })).toBeVisible();
});

test("only the lessons name a game", () => {
  const files = ["src", "engine/src"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => `${folder}/${file}`),
  );
  const names = new RegExp(`\\b(${GAMES.map(({ name }) => name).join("|")})\\b`, "i");
  const naming = files.filter(
    (file) => file.includes(".") && names.test(readFileSync(file, "utf8")),
  );
  expect(naming).toEqual(["src/learn/lessons.tsx"]);
});

test("the answer follows a game, an example and typing", async ({ page }) => {
  await open(page, "solve", { game: "nim" });
  await page.getByRole("combobox", { name: "Game" }).selectOption("domineering");
  await expect(value(page)).toHaveText("{2|-1/2}");
  await expect(region(page, "Answer")).toContainText("The first player wins.");
  await expect.poll(() => picture(page, "Thermograph")).toContain("temperature 5/4");
  await button(page, "3x4").click();
  await expect(value(page)).toHaveText("-3/2");
  await expect(region(page, "Answer")).toContainText("Moving first, Left loses.");
  await position(page).fill("2x2");
  await expect(value(page)).toHaveText("±1");
  await expect(page.getByRole("group", { name: "Left's best moves" })).toHaveText("a1-a2b1-b2");
  await expect.poll(() => picture(page, "Thermograph")).toContain("mean 0, temperature 1");
});

test("a mistake is pointed at, and no answer stays", async ({ page }) => {
  await open(page, "solve", { game: "clobber", position: "xxo" });
  await position(page).fill("xx😀o");
  await expect(page.getByRole("alert").locator("mark")).toHaveText("😀");
  await expect(value(page)).toHaveCount(0);
  await expect(region(page, "Figures")).toHaveCount(0);
});

test("cells are edited by clicking", async ({ page }) => {
  await open(page, "solve", { game: "clobber", position: "xxx" });
  await click(page, "c1");
  await expect(position(page)).toHaveValue("xxo");
  await expect(value(page)).toHaveText("↑");
  await settled(page);
  await button(page, "Add row").click();
  await click(page, "a2", "a2", "b2");
  await expect(position(page)).toHaveValue("xxo|ox.");
  await radio(page, "Move").check();
  await click(page, "a1", "c2");
  await expect(position(page)).toHaveValue(".xo|oxx");
});

test("an edit that the game refuses is explained", async ({ page }) => {
  await open(page, "solve", { game: "fox-and-geese", position: "x..|...|..o" });
  await click(page, "c3");
  await expect(page.getByRole("alert")).toContainText("fox");
  await expect(position(page)).toHaveValue("x..|...|..o");
});

test("heaps are edited by clicking", async ({ page }) => {
  await open(page, "solve", { game: "nim", position: "3,4" });
  await click(page, "heap 2");
  await expect(value(page)).toHaveText("∗6");
  await settled(page);
  await button(page, "Add heap").click();
  await expect(position(page)).toHaveValue("3,5,1");
  await radio(page, "Take").check();
  await click(page, "counter 3 of heap 1");
  await expect(position(page)).toHaveValue("2,5,1");
  await expect(value(page)).toHaveText("∗6");
});

test("edges on the ground are edited by clicking", async ({ page }) => {
  await open(page, "solve", { game: "hackenbush", position: "LL" });
  await click(page, "edge e2");
  await expect(value(page)).toHaveText("1/2");
  await radio(page, "Grow").check();
  await click(page, "joint 2");
  await expect(value(page)).toHaveText("3/4");
  await radio(page, "Erase").check();
  await click(page, "edge e2");
  await expect(position(page)).toHaveValue("L");
});

test("a graph is edited by clicking", async ({ page }) => {
  await open(page, "solve", { game: "snort", position: "path(3)" });
  await click(page, "vertex v0", "vertex v2");
  await expect(position(page)).toHaveValue("0-1,0-2,1-2");
  await radio(page, "Erase").check();
  await click(page, "edge v0-v1");
  await expect(position(page)).toHaveValue("0-2,1-2");
  await expect(value(page)).toHaveText("±2");
});

test("parts of other games are added and removed", async ({ page }) => {
  await open(page, "solve", { game: "clobber", position: "xxo" });
  await button(page, "Add a part").click();
  const second = region(page, "Part 2");
  await second.getByRole("combobox").selectOption("nim");
  await position(second).fill("1,2");
  await expect(value(page)).toHaveText("↑∗3");
  await expect(second).toContainText("= ∗3");
  await button(region(page, "Part 1"), "Remove").click();
  await expect(value(page)).toHaveText("∗3");
});

test("rules are typed and tried at once", async ({ page }) => {
  await open(page, "solve", { game: "rewrite" });
  await position(page).fill("xo>.x; xx>.x: xxxo");
  await expect(value(page)).toHaveText("{1|↑}");
  await click(page, "a1");
  await expect(position(page)).toHaveValue("xo>.x; xx>.x: oxxo");
  await position(page).fill("xo>.x sideways: xo");
  await expect(page.getByRole("alert").locator("mark")).toHaveText("sideways");
});

test("misère play is a switch", async ({ page }) => {
  await open(page, "solve", { game: "nim", position: "1,1", misere: "off" });
  await expect(region(page, "Answer")).toContainText("The second player wins.");
  await page.getByRole("switch", { name: "Misère play" }).check();
  await expect(region(page, "Answer")).toContainText("The first player wins.");
});

test("each view shows its figure", async ({ page }) => {
  await open(page, "solve", { game: "hackenbush", position: "EL" });
  for (const name of ["Options", "Tree", "Position"]) {
    await radio(page, name).check();
    await expect.poll(() => picture(page, name)).toContain("↑∗");
  }
  await radio(page, "Why").check();
  await expect(region(page, "Figures")).toContainText("G = {");
  await open(page, "solve", { game: "value", position: "over" });
  await expect(page.getByRole("img", { name: "Graph" })).toBeVisible();
});

test("winning moves that are not listed are counted", async ({ page }) => {
  await open(page, "solve", { game: "nim", position: "(1,)^2501", all: "on" });
  await expect(page.locator(".opening").first()).toContainText("and 501 more.");
});
