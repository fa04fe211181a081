/** What the tests share: the command line, and the places of things on the page. */

import { execFileSync } from "node:child_process";
import { type Locator, type Page, test as base, expect } from "@playwright/test";

export { expect };

const CLI = process.env.CGT_CLI ?? "../../target/debug/cgt-cli";

export function cli(words: string[], input = ""): string {
  return execFileSync(CLI, words, { input, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
}

export function cliJson(...words: string[]): unknown {
  return JSON.parse(cli([...words, "--json"]));
}

export const GAMES = cliJson("games") as { name: string; examples: string[] }[];

/** Every test also fails on an error of the page, or on a request to another site. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      const isOwn = [String(baseURL), "data:", "blob:"].some((start) =>
        request.url().startsWith(start),
      );
      if (!isOwn) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export function address(screen: string, values: Record<string, string | string[]> = {}): string {
  const pairs = Object.entries(values).flatMap(([name, all]) =>
    [all].flat().map((it) => [name, it]),
  );
  return `./#${screen}?${new URLSearchParams(pairs).toString()}`;
}

/** Waits until every question of the page has its answer. */
export async function settled(page: Page): Promise<void> {
  await expect(page.locator("main .card").first()).toBeVisible();
  await expect(page.locator('[aria-busy="true"], progress')).toHaveCount(0);
}

export async function open(page: Page, ...where: Parameters<typeof address>): Promise<void> {
  await page.goto(address(...where));
  await settled(page);
}

type Within = Page | Locator;

export function region(within: Within, name: string): Locator {
  return within.getByRole("region", { name, exact: true });
}

export function button(within: Within, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function radio(within: Within, name: string): Locator {
  return within.getByRole("radio", { name, exact: true });
}

export function position(within: Within): Locator {
  return within.getByRole("textbox", { name: "Position" });
}

export function value(page: Page): Locator {
  return page.getByRole("status", { name: "Value" });
}

/** Clicks the middle of each thing in a picture with the real pointer, so what lies on top gets it. */
export async function click(within: Within, ...names: string[]): Promise<void> {
  for (const name of names) {
    const target = within.getByRole("option", { name: new RegExp(`^${name}(,|$)`) });
    await expect(target.page().locator('.editor[aria-busy="true"]')).toHaveCount(0);
    await target.waitFor({ state: "attached" });
    const [x, y] = await target.evaluate((element) => {
      element.scrollIntoView({ block: "center" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2] as const;
    });
    await target.page().mouse.click(x, y);
  }
}

/** The SVG of a figure. */
export async function picture(within: Within, name: string): Promise<string> {
  const source = await within.getByRole("img", { name, exact: true }).getAttribute("src");
  return decodeURIComponent(source?.split(",")[1] ?? "");
}
