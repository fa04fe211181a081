/** The state of the page, which is all in its address: `#SCREEN?NAME=VALUE&...`. */

import { useEffect, useState } from "preact/hooks";

/** Browsers limit how often the address may change. */
const TYPING_MS = 200;

export interface Address {
  screen: string;
  values: URLSearchParams;
}

/** A list gives a name several values, and `null` removes it. */
export type Changes = Record<string, string | string[] | null>;

function read(): Address {
  const [screen = "", ...query] = location.hash.slice(1).split("?");
  return { screen, values: new URLSearchParams(query.join("?")) };
}

let current = read();
const listeners = new Set<(address: Address) => void>();
/** The field whose typing made the newest entry of the history. */
let typedIn: string | null = null;
let unwritten: number | undefined;

function show(address: Address): void {
  current = address;
  for (const listener of listeners) listener(address);
}

addEventListener("popstate", () => {
  clearTimeout(unwritten);
  typedIn = null;
  show(read());
});

export function useAddress(): Address {
  const [, setSeen] = useState(current);
  useEffect(() => {
    listeners.add(setSeen);
    setSeen(current);
    return () => listeners.delete(setSeen);
  }, []);
  return current;
}

function changed(changes: Changes, screen: string): Address {
  const values = new URLSearchParams(current.values);
  for (const [name, value] of Object.entries(changes)) {
    values.delete(name);
    for (const one of [value ?? []].flat()) values.append(name, one);
  }
  return { screen, values };
}

/** The address after these changes. */
export function href(changes: Changes = {}, screen: string = current.screen): string {
  const query = changed(changes, screen).values.toString();
  return `#${screen}${query && "?"}${query}`;
}

function writeNow(): void {
  clearTimeout(unwritten);
  history.replaceState(null, "", href());
}

/** Makes a step that Back undoes. */
export function go(changes: Changes, screen: string = current.screen): void {
  if (typedIn !== null) writeNow();
  typedIn = null;
  history.pushState(null, "", href(changes, screen));
  show(changed(changes, screen));
}

/** Adds to the last step. */
export function amend(changes: Changes): void {
  show(changed(changes, current.screen));
  writeNow();
}

/** As `go`, but a run of keys in one field is one step. */
export function type(field: string, changes: Changes): void {
  if (typedIn === field) {
    show(changed(changes, current.screen));
    clearTimeout(unwritten);
    unwritten = window.setTimeout(writeNow, TYPING_MS);
  } else {
    go(changes);
    typedIn = field;
  }
}
