import type { Page } from "@playwright/test";
import { button, cli, expect, open, picture, radio, region, test } from "./support";

const answers = (page: Page) => page.getByRole("list", { name: "Answers" });

test("lines share variables, and a bad one points at its character", async ({ page }) => {
  await open(page, "calculate");
  const script = region(page, "Calculate").getByRole("textbox");
  await script.fill("x = {2|1}\n\n# a comment\nx + x\n↑ + {0|1) + 2\nmean(x)\ntemprature(x)");
  await expect(answers(page).locator("output")).toHaveText(["{2|1}", "3", "3/2"]);
  await expect(answers(page).locator("mark")).toHaveText([")", "temprature"]);
  await expect(answers(page)).toContainText("Did you mean temperature");
});

test("a reduction steps forwards and back", async ({ page }) => {
  await open(page, "calculate", { explain: "{0,^|^*,v}" });
  const [explain, form] = [region(page, "Explain"), page.locator(".formula")];
  await expect(button(page, "Step back")).toBeDisabled();
  const tree = await picture(page, "The tree of G");
  for (const after of ["{↑|↑∗,↓}", "{↑|↓}", "{0|↓}", "{0|0}"]) {
    await button(page, "Step forward").click();
    await expect(form).toHaveText(`G = ${after}`);
  }
  await expect(button(page, "Step forward")).toBeDisabled();
  await expect(explain.locator(".step")).toContainText("canonical form");
  await expect.poll(() => picture(page, "The tree of G")).not.toBe(tree);
  await button(page, "Step back").click();
  await expect(explain.locator(".step")).toContainText("Bypass Left's option ↑.");
  await radio(page, "Outside in").check();
  await expect(explain).toContainText("0 of");
});

test("a line is explained with the variables that it had", async ({ page }) => {
  await open(page, "calculate", { script: "g = 1/4\nh = {g|1}\ng = 0" });
  await button(answers(page), "Explain").nth(1).click();
  await expect(page.locator(".argument")).toContainText("between 1/4 and 1");
  await region(page, "Calculate").getByRole("textbox").fill("g = 0\ng = 1/4\nh = {g|1}");
  await expect(region(page, "Explain").getByRole("textbox")).not.toHaveValue("{g|1}");
});

test("each argument is that of the command line", async ({ page }) => {
  for (const explain of ["^^ > *", "temperature({3||2|1})", "{2|1} + {1|0}", "*[[2,1,0],[3],0]"]) {
    await open(page, "calculate", { explain });
    const expected = cli(["explain", explain, "--notation", "unicode"]).trimEnd();
    const blocks = page.locator(".argument > *");
    await expect.poll(() => blocks.allTextContents()).toEqual(expected.split("\n\n"));
  }
});

test("a list with a huge value is cut short, as on the command line", async ({ page }) => {
  const script = "left_options(times(30, {1|0}) + heat(*25, 1))";
  await open(page, "calculate", { script });
  const expected = cli(["eval", script, "--notation", "unicode"]).trimEnd();
  expect(await answers(page).locator("output, .fault").textContent()).toBe(expected);
  await expect(button(answers(page), "Copy text")).toHaveCount(0);
});
