/** The engine's words, as a page sets them. */

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");
}

/** The name of a game in a heading or a menu. */
export function title(name: string): string {
  const word = (it: string): string => (it === "and" ? it : capitalised(it));
  return name.split("-").map(word).join(" ");
}
