import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Constraint } from '../../../schemas/constraint.ts';
import { Button, Check, plain, Select } from '../parts/controls.tsx';
import { Card } from '../parts/layout.tsx';
import { usePages } from '../parts/table.tsx';
import {
  AMOUNT,
  AMOUNTS_BY_NAME,
  NAMES,
  type Notation,
  PERCENT,
  SELECTOR,
  TEXT,
  ValueField,
  WHOLE,
} from '../parts/value-field.tsx';
import { ruleInWords } from '../rule-words.ts';
import type { Request } from './inputs.ts';

type RuleType = Constraint['type'];
type FieldsOf<Type extends RuleType> = Exclude<keyof Extract<Constraint, { type: Type }>, 'type' | 'soft'>;
type RuleField = { [Type in RuleType]: FieldsOf<Type> }[RuleType];

const TYPES: { [Type in RuleType]: readonly [name: string, ...fields: FieldsOf<Type>[]] } = {
  spread: ['Spread a component', 'component', 'over', 'max', 'atLeast'],
  together: ['Keep components together', 'components', 'within'],
  apart: ['Keep components apart', 'components', 'over'],
  pin: ['Pin to a node', 'component', 'task', 'node', 'slot'],
  require: ['Require nodes', 'component', 'task', 'labels', 'nodes'],
  avoid: ['Avoid nodes', 'component', 'task', 'labels', 'nodes'],
  drain: ['Drain a node', 'node'],
  maxTasks: ['Limit tasks in a worker', 'perWorker', 'component'],
  maxLink: ['Limit a link', 'node', 'mbps', 'utilisation'],
  minHeap: ['Keep a least heap', 'workerMb', 'taskMb', 'componentMb'],
  failover: ['Survive the loss of a node'],
};

/** Without a notation, it is a level. */
const FIELDS: Record<RuleField, readonly [label: string, notation?: Notation<unknown>]> = {
  component: ['Component', TEXT],
  components: ['Components', NAMES],
  task: ['Or one task', TEXT],
  node: ['Node', TEXT],
  nodes: ['Nodes named', NAMES],
  labels: ['With labels', SELECTOR],
  slot: ['Slot', WHOLE],
  over: ['Over'],
  within: ['Within'],
  max: ['Most in one', WHOLE],
  atLeast: ['Fewest used', WHOLE],
  perWorker: ['Most tasks', WHOLE],
  mbps: ['Mb/s', AMOUNT],
  utilisation: ['Or % of the link', PERCENT],
  workerMb: ['Least heap, MB', WHOLE],
  taskMb: ['MB a task', WHOLE],
  componentMb: ['MB by component', AMOUNTS_BY_NAME],
};

const LEVELS = plain(['worker', 'node', 'rack']);
const MOST_SUGGESTED = 200;

interface RuleProps {
  rule: Constraint;
  position: number;
  /** Null removes it. */
  onChange(rule: Constraint | null): void;
}

function Rule({ rule, position, onChange }: RuleProps): VNode {
  const [, ...fields] = TYPES[rule.type];
  const values: Record<string, unknown> = rule;
  const set = (field: string) => (value: unknown) => onChange({ ...rule, [field]: value });
  return (
    <article class="file" aria-label={`Rule ${position}`}>
      <div class="row middle">
        <p>
          <span class="muted">{position}</span> <strong>{ruleInWords(rule)}</strong>
        </p>
        <Check label="Soft" value={rule.soft ?? false} onChange={(soft) => set('soft')(soft || undefined)} />
        <Button kind="quiet" label={`Remove rule ${position}`} onClick={() => onChange(null)}>
          Remove
        </Button>
      </div>
      <div class="fields">
        {fields.map((field) => {
          const [label, notation] = FIELDS[field];
          const common = { label, onChange: set(field) };
          return notation ? (
            <ValueField
              key={field}
              {...common}
              notation={notation}
              list={field === 'node' || field === 'component' ? `known-${field}` : undefined}
              value={values[field]}
            />
          ) : (
            <Select key={field} {...common} choices={LEVELS} value={String(values[field] ?? 'node')} />
          );
        })}
      </div>
    </article>
  );
}

const Suggestions = ({ field, items }: { field: RuleField; items: readonly { id: string }[] }): VNode => (
  <datalist id={`known-${field}`}>
    {items.slice(0, MOST_SUGGESTED).map(({ id }) => (
      <option key={id} value={id} />
    ))}
  </datalist>
);

export function RulesCard({ request, onChange }: { request: Request; onChange(rules: Constraint[]): void }): VNode {
  const { constraints: rules = [], cluster, topology } = request;
  const [type, setType] = useState<RuleType>('spread');
  // The newest comes first, so that a rule that is added shows at once.
  const [shown, pager] = usePages([...rules.keys()].reverse(), 6, 'rules');
  const choices = Object.entries(TYPES).map(([each, [name]]) => [each as RuleType, name] as const);
  const adding = (
    <>
      <Select label="Kind of rule" value={type} choices={choices} onChange={setType} />
      <Button onClick={() => onChange([...rules, { type } as Constraint])}>Add the rule</Button>
    </>
  );
  return (
    <Card
      title="Rules"
      about="Every plan keeps a hard rule. A soft one may be broken, with a warning."
      actions={adding}
    >
      {shown.map((at) => (
        <Rule
          key={at}
          rule={rules[at]}
          position={at}
          onChange={(rule) => onChange(rule ? rules.with(at, rule) : rules.toSpliced(at, 1))}
        />
      ))}
      {pager}
      <Suggestions field="node" items={typeof cluster === 'object' ? cluster.nodes : []} />
      <Suggestions field="component" items={typeof topology === 'object' ? topology.components : []} />
    </Card>
  );
}
