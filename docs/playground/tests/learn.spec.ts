import { button, click, expect, open, picture, region, settled, test } from "./support";

test("every example of every lesson has an answer", async ({ page }) => {
  await open(page, "learn");
  const lessons = await page.getByRole("navigation", { name: "Lessons" }).getByRole("link").all();
  expect(lessons).toHaveLength(7);
  for (const lesson of lessons) {
    await lesson.click();
    await expect(lesson).toHaveAttribute("aria-current", "page");
    for (const figure of await page.locator(".live").all()) {
      const examples = await figure
        .getByRole("group", { name: "Examples" })
        .locator("button")
        .all();
      for (const example of [null, ...examples]) {
        await example?.click();
        await settled(page);
        await expect(
          figure.locator("output, .argument, .formula, figure img").first(),
        ).toBeVisible();
        await expect(page.getByRole("alert")).toHaveCount(0);
      }
    }
  }
});

test("a stalk is a numeral", async ({ page }) => {
  await open(page, "learn", { lesson: "numbers" });
  const stalk = region(page, "stalk");
  await expect(stalk.locator("output")).toHaveText("7/4");
  await click(stalk, "edge e4");
  await expect(stalk.locator("output")).toHaveText("5/4");
  await region(page, "numeral").getByRole("textbox").fill("stalk(5/4)");
  await expect(region(page, "numeral").locator("output")).toHaveText("LLRR");
  await page.reload();
  await expect(stalk.locator("output")).toHaveText("5/4");
});

test("a green edge on a blue one is not a blue one on a green one", async ({ page }) => {
  await open(page, "learn", { lesson: "star" });
  const green = region(page, "green");
  await expect(green.locator("output")).toHaveText("1∗");
  await click(green, "edge e1", "edge e1", "edge e2");
  await expect(green.locator("output")).toHaveText("↑∗");
});

test("the 256 forms have 22 values", async ({ page }) => {
  await open(page, "learn", { lesson: "forms" });
  const chart = await picture(page, "The forms of day 2");
  const counts = [...chart.matchAll(/<rect .*\n<text [^>]*>(\d+)</g)].map(([, it]) => Number(it));
  expect([counts.length, counts.reduce((sum, count) => sum + count)]).toEqual([22, 256]);
  await page.getByRole("group", { name: "Left's options" }).getByLabel("*").uncheck();
  await expect(page.locator(".formula")).toHaveText("G = {0,-1|∗,1}");
  await button(page, "Step forward").click();
  await expect(page.locator(".formula")).toHaveText("G = {0|∗,1}");
});

test("brackets of a family are drawn as it is typed", async ({ page }) => {
  await open(page, "learn", { lesson: "ups" });
  expect(await picture(page, "Brackets")).not.toContain("∗7");
  await region(page, "brackets").getByRole("textbox").fill("^; *7");
  await expect.poll(() => picture(page, "Brackets")).toContain("∗7");
});
