import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BatchRequest } from '../../../schemas/batch.ts';
import type { WhatIf } from '../../../schemas/batch-report.ts';
import { planBatch } from '../compose/submit.ts';
import { Check, Select } from '../parts/controls.tsx';
import { Failure } from '../parts/failure.tsx';
import { Card } from '../parts/layout.tsx';
import { AMOUNT, NAMES, ValueField } from '../parts/value-field.tsx';
import { useAction } from '../work.ts';
import { AIMS, asking, type Question } from './request.ts';

export function WhatIfCard({ request }: { request: BatchRequest }): VNode {
  const [whatIf, setWhatIf] = useState<WhatIf>(request.whatIf ?? {});
  const [aim, setAim] = useState<Question['aim']>('own');
  const sending = useAction();
  const { racks: lostRacks = [], nodes: lostNodes } = whatIf.lose ?? {};
  const nodes = typeof request.cluster === 'object' ? request.cluster.nodes : [];
  const racks = [...new Set(nodes.flatMap(({ rack }) => rack ?? []))];
  const lose = (lost: WhatIf['lose']) => setWhatIf({ ...whatIf, lose: { ...whatIf.lose, ...lost } });
  const aims = Object.entries(AIMS).map(([each, [name]]) => [each as Question['aim'], name] as const);
  function ask(event: SubmitEvent): void {
    event.preventDefault();
    sending.start((client, signal) => planBatch(asking(request, { whatIf, aim }), client, signal));
  }
  return (
    <Card title="What if" about="Plans the same jobs again as a new review. Nothing that runs is changed.">
      <form class="stack" onSubmit={ask}>
        <div class="fields filters">
          <ValueField
            label="Times the load"
            notation={AMOUNT}
            min={0.001}
            placeholder="1"
            value={whatIf.load}
            onChange={(load) => setWhatIf({ ...whatIf, load })}
          />
          <ValueField
            label="Lose nodes"
            notation={NAMES}
            value={lostNodes}
            onChange={(lost) => lose({ nodes: lost })}
          />
          <Select label="Aim" value={aim} choices={aims} onChange={setAim} />
        </div>
        {racks.length > 1 && (
          <div class="row">
            {racks.map((rack) => (
              <Check
                key={rack}
                label={`Lose rack ${rack}`}
                value={lostRacks.includes(rack)}
                onChange={(isLost) =>
                  lose({ racks: isLost ? [...lostRacks, rack] : lostRacks.filter((each) => each !== rack) })
                }
              />
            ))}
          </div>
        )}
        <div class="row">
          <button type="submit" class="primary" aria-disabled={sending.busy}>
            Find out
          </button>
        </div>
        <Failure error={sending.error} />
      </form>
    </Card>
  );
}
