import type { VNode } from 'preact';
import type { Warning } from '../../../schemas/plan.ts';
import { mayPass } from '../../typescript/transport.ts';
import { needsKey } from '../session.ts';
import { Button } from './controls.tsx';
import { Faults } from './faults.tsx';
import { KeyForm } from './key.tsx';
import { Waiting } from './layout.tsx';
import { Prose } from './prose.tsx';
import { usePages } from './table.tsx';

interface FailureProps {
  error?: unknown;
  /** Given for what is loaded, rather than sent. */
  retry?(): void;
}

/** An error with its cure: a key, or another try. */
export function Failure({ error, retry }: FailureProps): VNode | null {
  if (error === undefined) return null;
  if (needsKey(error))
    return (
      <Faults error={error} tone="plain">
        <KeyForm />
      </Faults>
    );
  return (
    <Faults error={error}>
      {retry && (
        <div class="row middle">
          <Button onClick={retry}>Try again</Button>
          {mayPass(error) && <span class="muted">The page keeps trying by itself.</span>}
        </div>
      )}
    </Faults>
  );
}

/** Stands in for what is not loaded yet. */
export const Pending = ({ error, retry }: FailureProps): VNode =>
  error === undefined ? <Waiting /> : <Failure error={error} retry={retry} />;

export function Warnings({ warnings }: { warnings: readonly Warning[] }): VNode | null {
  const [shown, pager] = usePages(warnings, 5, 'warnings');
  if (warnings.length === 0) return null;
  return (
    <section class="notice warn" aria-label="Warnings">
      <ul>
        {shown.map(({ code, detail, subjects }) => (
          <li key={code + detail} title={subjects.join(', ')}>
            <code class="tag">{code}</code> <Prose text={detail} />
          </li>
        ))}
      </ul>
      {pager}
    </section>
  );
}
