import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Written } from "../engine/protocol";

export function Copy({ label, text }: { label: string; text: string }): VNode {
  const [result, setResult] = useState<string | null>(null);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setResult("Copied");
    } catch {
      setResult("Not allowed");
    }
    setTimeout(() => setResult(null), 1500);
  };
  return (
    <button class="small copy" aria-live="polite" onClick={() => void copy()}>
      {result ?? label}
    </button>
  );
}

export function CopyAnswer({ answer }: { answer: Written }): VNode {
  return (
    <>
      {answer.text !== null && <Copy label="Copy text" text={answer.text} />}
      {answer.latex !== null && <Copy label="Copy LaTeX" text={answer.latex} />}
    </>
  );
}
