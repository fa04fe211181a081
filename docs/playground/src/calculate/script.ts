/** Which lines of a script an expression depends on. */

const ASSIGNMENT = /^\s*([a-z_]\w*)\s*=(?!=)/i;

export function expressionOf(line: string): string {
  return line.replace(ASSIGNMENT, "").trim();
}

/** Leaves out the lines that surely set none of its variables, since they may be slow. */
export function linesFor(expression: string, lines: string[]): string[] {
  const kept: string[] = [];
  for (const line of lines.toReversed()) {
    const name = ASSIGNMENT.exec(line)?.[1];
    const isUsed = (text: string): boolean => name === undefined || text.includes(name);
    if (/(?<![=<>!])=(?!=)/.test(line) && [expression, ...kept].some(isUsed)) kept.unshift(line);
  }
  return kept;
}
