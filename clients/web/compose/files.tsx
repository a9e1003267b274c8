import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Button, Field, plain, Select } from '../parts/controls.tsx';
import { Failure, Warnings } from '../parts/failure.tsx';
import { Card } from '../parts/layout.tsx';
import { listed } from '../words.ts';
import { answerQuestion, cleared, namesOf, remove, trafficQuestion } from './draft.ts';
import { givesTraffic, type Input, KINDS, type OptionField } from './inputs.ts';
import type { DraftStore } from './store.ts';

/** The whole window takes files, since a near miss would make the browser open the file instead. */
function useDrops(add: DraftStore['add']): boolean {
  const [isOver, setIsOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    function follow(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setIsOver(event.type === 'dragover');
      if (event.type === 'drop') add([...event.dataTransfer.files]);
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, follow, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return isOver;
}

function OptionControl({
  field,
  value,
  onChange,
}: {
  field: OptionField;
  value: string;
  onChange(value: string): void;
}): VNode {
  const words = field.type === 'boolean' ? ['true'] : field.enum?.filter((word) => word !== 'auto');
  const common = { label: field.name, value, onChange };
  return (
    <div title={field.description}>
      {words ? (
        <Select {...common} choices={[['', 'default'], ...plain(words)]} />
      ) : (
        <Field {...common} type={field.type === 'number' ? 'number' : 'text'} step="any" />
      )}
    </div>
  );
}

function FileBox({ input, drafts }: { input: Input; drafts: DraftStore }): VNode {
  const { file, outcome, options } = input;
  // Once opened by a fault, the options stay open while the user types the cure.
  const isTroubled = outcome?.error !== undefined || Object.keys(options).length > 0;
  return (
    <article class="file" aria-label={file.name}>
      <div class="row">
        <div>
          <strong>{file.name}</strong>
          <p class="muted">
            {outcome?.content?.summary ?? 'Not read'}
            {input.without?.length ? `. Another file gives the ${input.without.join(', ')}` : ''}
          </p>
        </div>
        {outcome && (
          <Select
            label="Holds"
            value={input.kind ?? outcome.kind}
            choices={KINDS}
            onChange={(kind) => drafts.reread({ ...input, kind, options: {}, without: [] })}
          />
        )}
        <Button kind="quiet" onClick={() => drafts.update((old) => remove(old, input))}>
          Remove
        </Button>
      </div>
      <Failure error={outcome?.error} />
      {outcome?.content && <Warnings warnings={outcome.content.warnings} />}
      {outcome && outcome.fields.length > 0 && (
        <details open={isTroubled}>
          <summary>Reading options</summary>
          <div class="fields">
            {outcome.fields.map((field) => (
              <OptionControl
                key={field.name}
                field={field}
                value={options[field.name] ?? ''}
                onChange={(value) => drafts.reread({ ...input, options: { ...options, [field.name]: value } })}
              />
            ))}
          </div>
        </details>
      )}
    </article>
  );
}

function Notices({ drafts: { draft, update } }: { drafts: DraftStore }): VNode {
  const { loss } = draft;
  const question = trafficQuestion(draft);
  const snapshots = draft.inputs.filter(givesTraffic);
  return (
    <div class="stack" aria-live="polite">
      {loss && (
        <div class="notice">
          <div class="row middle">
            <span>{loss.words}</span>
            <Button onClick={() => update(() => loss.before)}>Undo</Button>
          </div>
        </div>
      )}
      {question && (
        <div class="notice warn">
          <p>
            Does the traffic of <strong>{listed(namesOf(question.later))}</strong> replace that of{' '}
            <strong>{listed(namesOf(question.earlier))}</strong>, or is it another snapshot of the same job?
          </p>
          <div class="row">
            <Button onClick={() => update((old) => answerQuestion(old, 'replace'))}>Replace it</Button>
            <Button onClick={() => update((old) => answerQuestion(old, 'add'))}>Add a snapshot</Button>
          </div>
        </div>
      )}
      {!question && snapshots.length > 1 && (
        <p class="muted">{listed(namesOf(snapshots))} are snapshots: limits hold on each, and cost is their mean.</p>
      )}
    </div>
  );
}

export function Files({ drafts }: { drafts: DraftStore }): VNode {
  const isOver = useDrops(drafts.add);
  function take(chooser: HTMLInputElement): void {
    drafts.add([...(chooser.files ?? [])]);
    // Or the same file could not be chosen again once it is put right.
    chooser.value = '';
  }
  return (
    <Card
      title="Files"
      about="Traffic alone is enough. A cluster, a topology and the current placement are optional."
      actions={
        drafts.draft.inputs.length > 0 && (
          <Button kind="quiet" onClick={() => drafts.update(cleared)}>
            Start afresh
          </Button>
        )
      }
    >
      <label class={isOver ? 'drop over' : 'drop'}>
        <input type="file" multiple onChange={(event) => take(event.currentTarget)} />
        <strong>Drop files here, or choose them</strong>
        <span class="muted">
          A CSV with the columns <code>from,to,rate</code>, a matrix, Prometheus, Jaeger, METIS, Storm or JSON
        </span>
      </label>
      <Notices drafts={drafts} />
      {drafts.draft.inputs.map((input) => (
        <FileBox key={input.id} input={input} drafts={drafts} />
      ))}
    </Card>
  );
}
