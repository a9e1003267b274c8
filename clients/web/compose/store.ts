// Holds the draft. It outlives the page, so that a refused run can be put right.
import { useState } from 'preact/hooks';
import { jsonFile } from '../parts/save.ts';
import { goTo } from '../routes.ts';
import { admit, cleared, type Draft, EMPTY } from './draft.ts';
import { type Input, type Request, read } from './inputs.ts';

export interface DraftStore {
  draft: Draft;
  update(change: (old: Draft) => Draft): void;
  edit(edits: Partial<Request>): void;
  add(files: readonly File[]): void;
  /** Starts afresh from these. */
  replace(files: readonly File[], title: string): void;
  /** Reads an input again, as another kind or with other options. */
  reread(input: Input): void;
}

let inputsMade = 0;

async function inputOf(dropped: File): Promise<Input> {
  // A browser will not read a file again once it has changed on disk, so the draft keeps a copy.
  const file = await dropped.arrayBuffer().then(
    (bytes) => new File([bytes], dropped.name),
    () => dropped,
  );
  const input = { id: inputsMade++, file, options: {} };
  return { ...input, outcome: await read(input) };
}

export function useDraft(): DraftStore {
  const [draft, update] = useState(EMPTY);

  async function take(files: readonly File[], start: (old: Draft) => Draft): Promise<void> {
    update((old) => {
      const started = start(old);
      return { ...started, reading: [...started.reading, ...files] };
    });
    const arrivals = await Promise.all(files.map(inputOf));
    update((old) => {
      // If the draft has been cleared meanwhile, they are no longer awaited.
      const awaited = arrivals.filter((_, at) => old.reading.includes(files[at]));
      return admit({ ...old, reading: old.reading.filter((file) => !files.includes(file)) }, awaited);
    });
  }

  async function reread(changed: Input): Promise<void> {
    const marked = (old: Draft) =>
      old.inputs.map((input) => (input.id === changed.id ? { ...changed, isReading: true } : input));
    update((old) => ({ ...old, inputs: marked(old), loss: undefined }));
    const outcome = await read(changed);
    const isAwaited = ({ id, kind, options }: Input) =>
      id === changed.id && kind === changed.kind && options === changed.options;
    update((old) => (old.inputs.some(isAwaited) ? admit(old, [{ ...changed, isReading: false, outcome }]) : old));
  }

  return {
    draft,
    update,
    reread,
    edit: (edits) => update((old) => ({ ...old, edits: { ...old.edits, ...edits }, loss: undefined })),
    add: (files) => take(files, (old) => ({ ...old, title: undefined, loss: undefined })),
    replace: (files, title) => take(files, (old) => ({ ...cleared(old), title })),
  };
}

/** Goes to the editor with a stored request. */
export function openInEditor(drafts: DraftStore, request: object, title: string): void {
  drafts.replace([jsonFile(`${title}.request`, request)], title);
  goTo('');
}
