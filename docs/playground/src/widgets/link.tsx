import type { ComponentChildren, TargetedMouseEvent, VNode } from "preact";
import { type Changes, go, href, useAddress } from "../address";
import { focusOn } from "../focus";

interface Props {
  screen: string;
  changes?: Changes;
  isCurrent?: boolean;
  class?: string;
  children: ComponentChildren;
}

/** A link within the page, which can also be opened in another tab. */
export function Link({ screen, changes = {}, isCurrent, children, ...rest }: Props): VNode {
  useAddress();
  const follow = (event: TargetedMouseEvent<HTMLAnchorElement>): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(changes, screen);
    scrollTo(0, 0);
    if (!event.currentTarget.closest("nav")) focusOn(document.querySelector("main"));
  };
  return (
    <a {...rest} href={href(changes, screen)} aria-current={isCurrent && "page"} onClick={follow}>
      {children}
    </a>
  );
}
