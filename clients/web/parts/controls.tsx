import type { InputHTMLAttributes, VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Choosing<Value extends string> {
  label: string;
  value: Value;
  choices: readonly (readonly [value: Value, name: string])[];
  onChange(value: NoInfer<Value>): void;
}

/** Radio buttons that look like one switch. */
export function Switch<Value extends string>({ label, value, choices, onChange }: Choosing<Value>): VNode {
  const group = useId();
  return (
    <div class="switch" role="radiogroup" aria-label={label}>
      {choices.map(([choice, name]) => (
        <label key={choice}>
          <input type="radio" name={group} checked={choice === value} onChange={() => onChange(choice)} />
          {name}
        </label>
      ))}
    </div>
  );
}

export function Select<Value extends string>({ label, value, choices, onChange }: Choosing<Value>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {choices.map(([choice, name]) => (
          <option key={choice} value={choice}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

export type FieldProps = Pick<InputHTMLAttributes, 'min' | 'max' | 'step' | 'required' | 'placeholder' | 'title'> & {
  label: string;
  value: string;
  type?: 'text' | 'number' | 'search' | 'range' | 'date' | 'lines';
  /** In a table, whose headings are the labels that show. */
  isBare?: boolean;
  /** The id of a list of suggestions. */
  list?: string;
  /** What is wrong with the text. It stops the form from being sent. */
  fault?: string;
  onChange(value: string): void;
};

export function Field({ label, onChange, type = 'text', isBare, fault = '', ...rest }: FieldProps): VNode {
  const id = useId();
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value);
  const ref = (element: HTMLInputElement | HTMLTextAreaElement | null) => element?.setCustomValidity(fault);
  const { value, placeholder, required } = rest;
  return (
    <div class="field">
      <label for={id} class={isBare ? 'unseen' : undefined}>
        {label}
      </label>
      {type === 'lines' ? (
        <textarea
          {...{ id, ref, value, placeholder, required, onInput }}
          rows={Math.min(5, value.split('\n').length)}
        />
      ) : (
        <input {...rest} id={id} ref={ref} type={type as 'text'} onInput={onInput} />
      )}
    </div>
  );
}

export function Check({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange(value: boolean): void;
}): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} /> {label}
    </label>
  );
}

/** Choices that are their own names. */
export const plain = <const Word extends string>(words: readonly Word[]): (readonly [Word, string])[] =>
  words.map((word) => [word, word]);

interface ButtonProps {
  children: string;
  onClick(): void;
  kind?: 'quiet' | 'link';
  /** For a screen reader, where several buttons have the same words. */
  label?: string;
}

export function Button({ children, onClick, kind, label }: ButtonProps): VNode {
  return (
    <button type="button" class={kind} aria-label={label} onClick={onClick}>
      {children}
    </button>
  );
}
