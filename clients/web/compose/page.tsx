import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Button } from '../parts/controls.tsx';
import { Failure } from '../parts/failure.tsx';
import { Card, Heading } from '../parts/layout.tsx';
import { needsKey } from '../session.ts';
import { useAction, useLoad } from '../work.ts';
import { ClusterCard } from './cluster.tsx';
import type { Draft } from './draft.ts';
import { Examples } from './examples.tsx';
import { Files } from './files.tsx';
import { loadFormats, standsAlone } from './inputs.ts';
import { givenBy, obstacle, requestOf } from './request.ts';
import { RulesCard } from './rules.tsx';
import { Settings } from './settings.tsx';
import type { DraftStore } from './store.ts';
import { type Action, submit } from './submit.ts';

export function ComposePage({ drafts }: { drafts: DraftStore }): VNode {
  const { draft } = drafts;
  const { value: schedulers, ...listing } = useLoad((client, signal) => client.listSchedulers({ signal }), []);
  // Fetched now, so that files can still be read if the connection drops. Reading reports any failure.
  useEffect(() => void loadFormats().catch(() => {}), []);
  const sending = useAction();
  const [sent, setSent] = useState<Draft | null>(null);
  const [given, request] = useMemo(() => [givenBy(draft), requestOf(draft)] as const, [draft]);
  const alone = draft.inputs.find(standsAlone)?.outcome?.kind;
  const hindrance = obstacle(draft);
  function send(event: SubmitEvent): void {
    event.preventDefault();
    const action = (event.submitter?.getAttribute('value') ?? 'plan') as Action;
    if (hindrance !== null) return;
    setSent(draft);
    sending.start((client, signal) => submit(draft, action, client, signal));
  }
  const state = { disabled: hindrance !== null, 'aria-disabled': sending.busy };
  return (
    <>
      <Heading
        title="Plan a placement"
        about="Give Berth a record of who talks to whom, and see where each task should run."
      />
      {needsKey(sending.error) ? <Failure error={sending.error} /> : <Failure {...listing} />}
      <div class="compose">
        <div class="stack">
          <Files drafts={drafts} />
          <Examples drafts={drafts} />
        </div>
        <form class="contents" onSubmit={send}>
          <div class="stack">
            {!alone && given.cluster === undefined && <ClusterCard drafts={drafts} given={given} />}
            <Card title="Planning">
              {!alone && <Settings given={given} edit={drafts.edit} schedulers={schedulers?.items ?? []} />}
              <div class="row">
                <button type="submit" class="primary" {...state}>
                  {alone === 'timetable' ? 'Make the timetable' : alone ? 'Review the cluster' : 'Plan'}
                </button>
                {!alone && (
                  <>
                    <button type="submit" value="compare" {...state}>
                      Compare schedulers
                    </button>
                    <button type="submit" value="save" {...state}>
                      Save as a file
                    </button>
                  </>
                )}
                {sending.busy && (
                  <Button kind="quiet" onClick={sending.stop}>
                    Stop waiting
                  </Button>
                )}
              </div>
              <p class="muted" role="status">
                {sending.busy ? 'Working…' : (hindrance ?? 'Ready.')}
              </p>
              {sent === draft && !needsKey(sending.error) && <Failure error={sending.error} />}
            </Card>
          </div>
          {!alone && draft.inputs.length + Object.keys(draft.edits).length > 0 && (
            <div class="stack wide">
              {given.cluster !== undefined && <ClusterCard drafts={drafts} given={given} />}
              <RulesCard request={request} onChange={(constraints) => drafts.edit({ constraints })} />
            </div>
          )}
        </form>
      </div>
    </>
  );
}
