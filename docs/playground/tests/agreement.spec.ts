/** The page and the command line give the same answers. */

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  GAMES,
  address,
  button,
  cli,
  cliJson,
  expect,
  open,
  region,
  settled,
  test,
  value,
} from "./support";

type Moves = Record<"left" | "right", { move: string; after: string }[]>;

interface Report {
  value: string | null;
  outcome: string;
  left_stop: string | null;
  right_stop: string | null;
  temperature: string | null;
  genus?: string | null;
  winning_moves: Moves;
  drawing_moves?: Moves;
}

async function compare(page: Page, words: string[]): Promise<void> {
  const flags = ["--all-moves", "--notation", "unicode"];
  const report = cliJson("solve", ...words, ...flags) as Report;
  const answer = region(page, "Answer");
  // The command line has no value that is out of reach, or too long to print.
  if (report.value === null) await expect(button(answer, "Copy text")).toHaveCount(0);
  else await expect(value(page)).toHaveText(report.value);
  await expect(answer.locator(".outcome")).toHaveAttribute("data-outcome", report.outcome);
  const measure = (name: string) => answer.locator(`dt:text-is("${name}") + dd`);
  const isHot = report.left_stop !== report.right_stop && report.temperature !== null;
  await expect(measure("Temperature")).toHaveText(isHot ? [report.temperature ?? ""] : []);
  await expect(measure("Genus")).toHaveText(report.genus ? [report.genus] : []);
  for (const player of ["left", "right"] as const) {
    const moves = [...report.winning_moves[player], ...(report.drawing_moves?.[player] ?? [])];
    const buttons = answer
      .getByRole("group", { name: `${player}'s best moves` })
      .getByRole("button");
    await expect(buttons).toHaveText(moves.map(({ move }) => move));
  }
}

test("the page lists the games of the command line", async ({ page }) => {
  await open(page, "solve");
  const options = page.getByRole("combobox", { name: "Game" }).locator("option");
  const names = await options.evaluateAll((all) => all.map((it) => it.getAttribute("value")));
  expect(names).toEqual([...GAMES.map(({ name }) => name), "value"]);
});

for (const { name, examples } of GAMES) {
  test(`the examples of ${name}`, async ({ page }) => {
    for (const example of examples) {
      const values = { game: name, position: example, all: "on" };
      await open(page, "solve", values);
      await compare(page, [name, example]);
      await expect(page.getByRole("alert")).toHaveCount(0);
      await expect(page.getByRole("listbox")).toBeVisible();

      await open(page, "solve", { ...values, misere: "on" });
      let refusal = "";
      try {
        cli(["solve", name, example, "--misere"]);
      } catch (error) {
        refusal = /error: (.*)/.exec((error as { stderr: string }).stderr)?.[1] ?? "no message";
      }
      if (refusal) {
        const words = refusal.replaceAll("`", "");
        await expect(page.getByRole("alert")).toContainText(words, { ignoreCase: true });
      } else {
        await compare(page, [name, example, "--misere"]);
      }
    }
  });
}

// In WebAssembly a `usize` has 32 bits, which no other test sees.
const KNOWN = ["algebra", "analysis", "classics", "clobber", "domineering", "hackenbush"]
  .concat("loopy", "misere", "more-games", "rewrite")
  .map((name) => `../../cgt-cli/tests/known-values/${name}.tsv`);

for (const file of [...KNOWN, "tests/large-numbers.txt"]) {
  test(`the expressions of ${file}`, async ({ page }) => {
    const rows = readFileSync(file, "utf8").trimEnd().split("\n");
    const script = rows.map((row) => row.split("\t")[0]).join("\n");
    const expected = cli(["eval", "--notation", "unicode"], script).trimEnd().split("\n");
    expect(expected).toHaveLength(rows.length);
    await page.goto(address("calculate", { script }));
    await settled(page);
    const answers = page.getByRole("list", { name: "Answers" }).locator("output, .fault");
    expect(await answers.allTextContents()).toEqual(expected);
  });
}
