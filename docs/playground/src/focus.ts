/** Keeping the keyboard's place when the control that has the focus goes. */

/** The elements round the one that last had the focus, from the inside out. */
let around: HTMLElement[] = [];

/** The next Tab then goes to the first control in it. */
export function focusOn(element: HTMLElement | null | undefined): void {
  element?.setAttribute("tabindex", "-1");
  element?.focus({ preventScroll: true });
}

export function keepFocus(): void {
  addEventListener("focusin", (event) => {
    around = event.composedPath().filter((it) => it instanceof HTMLElement);
  });
  new MutationObserver(() => {
    if (around[0]?.isConnected === false && document.activeElement === document.body) {
      focusOn(around.find((it) => it.isConnected && it.matches("section, main")));
    }
  }).observe(document.body, { childList: true, subtree: true });
}
