import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Fault, Refusal } from '../../../schemas/refusal.ts';
import { ConnectionError, ProblemError } from '../../typescript/index.ts';
import { Prose } from './prose.tsx';
import { usePages } from './table.tsx';

function explain(error: unknown): { title: string; faults: readonly Fault[] } {
  if (error instanceof Refusal) return { title: 'This cannot be read', faults: error.faults };
  if (error instanceof ProblemError) {
    const { title, detail, errors } = error.problem;
    return { title, faults: errors.length > 0 ? errors : [{ pointer: '', detail }] };
  }
  const detail = error instanceof Error ? error.message : String(error);
  const title = error instanceof ConnectionError ? 'Berth cannot be reached' : 'That did not work';
  return { title, faults: [{ pointer: '', detail }] };
}

interface FaultsProps {
  error: unknown;
  tone?: 'bad' | 'plain';
  children?: ComponentChildren;
}

/** Any error, with the place of each fault. */
export function Faults({ error, tone = 'bad', children }: FaultsProps): VNode {
  const { title, faults } = useMemo(() => explain(error), [error]);
  const [shown, pager] = usePages(faults, 6, 'faults');
  return (
    <div class={`notice ${tone}`} role="alert">
      <strong>{title}</strong>
      <ul>
        {shown.map(({ pointer, detail }) => (
          <li key={pointer + detail}>
            {pointer && <code class="tag">{pointer}</code>} <Prose text={detail} />
          </li>
        ))}
      </ul>
      {pager}
      {children}
    </div>
  );
}
