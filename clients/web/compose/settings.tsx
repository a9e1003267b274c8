import type { VNode } from 'preact';
import type { Goal, Options } from '../../../schemas/options.ts';
import type { SchedulerInfo } from '../../../schemas/scheduler.ts';
import { Check, plain, Select } from '../parts/controls.tsx';
import { Prose } from '../parts/prose.tsx';
import { AMOUNT, PERCENT, TEXT, ValueField, WHOLE, WHOLES } from '../parts/value-field.tsx';
import { balanceLimitOf, GOALS } from '../rule-words.ts';
import type { Request } from './inputs.ts';

const NEEDS: Record<Goal, string> = {
  traffic: 'Keeps the tasks that talk most close together, on all the workers that the job asks for.',
  throughput: "Berth chooses how many workers to use. It needs the nodes' cores, and the tasks' observed CPU.",
  price: 'Berth chooses the cheapest nodes that are enough. It needs prices in the cluster.',
};

interface SettingsProps {
  given: Partial<Request>;
  edit(edits: Partial<Request>): void;
  schedulers: readonly SchedulerInfo[];
}

export function Settings({ given, edit, schedulers }: SettingsProps): VNode {
  const { options = {}, scheduler = 'auto', topology } = given;
  const { goal = 'traffic', effort = 'default', placement = 'spread', objective = 'messages' } = options;
  const bind = <Name extends keyof Options>(name: Name) => ({
    value: options[name],
    onChange: (value: Options[Name]) => edit({ options: { ...options, [name]: value } }),
  });
  const hasBudgets = [given.current, options.maxMoves, options.maxRestarts, options.budgets].some(
    (each) => each !== undefined,
  );
  const budget = { notation: WHOLE, placeholder: 'No limit' };
  return (
    <>
      <Select
        label="Goal"
        value={goal}
        choices={Object.entries(GOALS) as [Goal, string][]}
        onChange={(chosen) =>
          edit({ options: { ...options, goal: chosen, placement: placement === 'pack' ? placement : undefined } })
        }
      />
      <p class="muted">{NEEDS[goal]}</p>
      <div class="fields">
        <Select
          label="Placement"
          value={placement}
          choices={[
            ['spread', goal === 'traffic' ? 'spread' : 'by the goal'],
            ['pack', 'pack'],
          ]}
          onChange={(chosen) => bind('placement').onChange(chosen === 'pack' ? chosen : undefined)}
        />
        <ValueField
          label="Imbalance, %"
          notation={PERCENT}
          placeholder="No limit"
          value={balanceLimitOf(options) ?? undefined}
          onChange={(value) => bind('imbalance').onChange(value ?? null)}
        />
        {typeof topology === 'object' && (
          <ValueField
            label="Most workers"
            {...budget}
            min={1}
            value={topology.workers}
            onChange={(workers) => edit({ topology: { ...topology, workers } })}
          />
        )}
        {hasBudgets && (
          <>
            <ValueField label="Most moves" {...budget} {...bind('maxMoves')} />
            <ValueField label="Most restarts" {...budget} {...bind('maxRestarts')} />
            <ValueField label="Budgets to try" notation={WHOLES} placeholder="1, 5, 20" {...bind('budgets')} />
          </>
        )}
        <Select
          label="Scheduler"
          value={scheduler}
          choices={plain(schedulers.length > 0 ? schedulers.map(({ id }) => id) : [scheduler])}
          onChange={(chosen) => edit({ scheduler: chosen })}
        />
        <Select label="Effort" {...bind('effort')} value={effort} choices={plain(['fast', 'default', 'thorough'])} />
        <ValueField
          label="Name"
          notation={TEXT}
          placeholder="Optional"
          value={given.name}
          onChange={(name) => edit({ name })}
        />
      </div>
      {scheduler !== 'auto' && (
        <p class="muted">
          <Prose text={schedulers.find(({ id }) => id === scheduler)?.summary} />
        </p>
      )}
      <details>
        <summary>More options</summary>
        <div class="fields">
          <ValueField label="Most CPU or link, %" notation={PERCENT} placeholder="80" {...bind('maxUtilisation')} />
          <ValueField label="Least gain, %" notation={PERCENT} placeholder="5" {...bind('minGain')} />
          <ValueField label="Slack, %" notation={PERCENT} placeholder="10" {...bind('slack')} />
          <ValueField label="Most skew" notation={AMOUNT} placeholder="2" {...bind('maxSkew')} />
          <ValueField label="Seed" notation={WHOLE} min={undefined} placeholder="1" {...bind('seed')} />
          <Select label="Cost counts" {...bind('objective')} value={objective} choices={plain(['messages', 'bytes'])} />
          <ValueField
            label="Job"
            notation={TEXT}
            placeholder="Optional"
            value={given.job}
            onChange={(job) => edit({ job })}
          />
        </div>
        <Check label="Place what fits, and list the rest" {...bind('partial')} value={options.partial ?? false} />
      </details>
    </>
  );
}
