/** Fields and switches. */

import type { VNode } from "preact";
import { useId } from "preact/hooks";

/** A phone's keyboard must leave notation alone. */
export const VERBATIM = {
  spellcheck: false,
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
} as const;

interface FieldProps {
  label: string;
  value: string;
  onType: (value: string) => void;
}

export function Field({ label, value, onType }: FieldProps): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...VERBATIM}
        class="code"
        value={value}
        onInput={(event) => onType(event.currentTarget.value)}
      />
    </label>
  );
}

interface SwitchProps {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ label, isOn, onChange }: SwitchProps): VNode {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={isOn}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange: (value: T) => void;
}

/** One of a few, side by side. */
export function Choice<T>({ label, options, value, onChange }: ChoiceProps<T>): VNode {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={text}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>{text}</span>
        </label>
      ))}
    </div>
  );
}

interface ExamplesProps {
  examples: string[];
  onPick: (example: string) => void;
}

export function Examples({ examples, onPick }: ExamplesProps): VNode {
  return (
    <div class="examples" role="group" aria-label="Examples">
      <span>Try</span>
      {examples.map((example) => (
        <button key={example} class="code" title={example} onClick={() => onPick(example)}>
          {example}
        </button>
      ))}
    </div>
  );
}
