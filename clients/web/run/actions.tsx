import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import type { Run } from '../../../schemas/run.ts';
import type { Client } from '../../typescript/index.ts';
import { loadFormats } from '../compose/inputs.ts';
import { type DraftStore, openInEditor } from '../compose/store.ts';
import { compare } from '../compose/submit.ts';
import { Button } from '../parts/controls.tsx';
import { Failure } from '../parts/failure.tsx';
import { Waiting } from '../parts/layout.tsx';
import { jsonFile, save } from '../parts/save.ts';
import { useAction } from '../work.ts';

const DOWNLOADS = [
  ['csv', 'CSV'],
  ['json', 'JSON'],
  ['dot', 'Graphviz DOT'],
  ['metis', 'METIS partition'],
  ['rankfile', 'Open MPI rankfile'],
] as const;

export function RunActions({ run: { id, name, plan }, drafts }: { run: Run; drafts: DraftStore }): VNode {
  const action = useAction();
  const menu = useRef<HTMLDetailsElement>(null);
  const withRequest =
    (use: (request: PlanRequest, client: Client, signal: AbortSignal) => Promise<void> | void) => () =>
      action.start(async (client, signal) =>
        use((await client.getRunRequest({ id, signal })) as PlanRequest, client, signal),
      );
  const edit = withRequest((request) => openInEditor(drafts, request, name ?? id));
  const saveRequest = withRequest((request) => {
    menu.current?.removeAttribute('open');
    save(jsonFile(`${id}.request`, request));
  });
  const download = (format: (typeof DOWNLOADS)[number][0]) =>
    withRequest(async (request) => {
      menu.current?.removeAttribute('open');
      const { writePlan, PLAN_FILES } = await loadFormats();
      const { extension, mediaType } = PLAN_FILES[format];
      if (plan) save(new File([writePlan(plan, format, request)], `${id}.${extension}`, { type: mediaType }));
    });
  return (
    <>
      {action.busy && <Waiting>Working…</Waiting>}
      <Button onClick={edit}>Edit and plan again</Button>
      {plan && (
        <>
          <Button onClick={withRequest(compare)}>Compare schedulers</Button>
          <details class="menu" ref={menu}>
            <summary class="button">Download</summary>
            <div>
              {DOWNLOADS.map(([format, title]) => (
                <Button key={format} kind="quiet" onClick={download(format)}>
                  {title}
                </Button>
              ))}
              <Button kind="quiet" onClick={saveRequest}>
                The request
              </Button>
            </div>
          </details>
        </>
      )}
      <Failure error={action.error} />
    </>
  );
}
