import { type Fault, pointerTo, Refusal } from '../../../schemas/refusal.ts';
import { isCounted } from '../../constraints/kinds/registry.ts';
import type { Model, Settings } from '../../model/model.ts';
import type { Rule } from '../../model/rule.ts';
import type { Scheduler, Unsupported } from './scheduler.ts';

const IS_SET: Record<Unsupported['options'][number], (settings: Settings) => boolean> = {
  maxMoves: ({ maxMoves }) => maxMoves !== Infinity,
  maxRestarts: ({ maxRestarts }) => maxRestarts !== Infinity,
  budgets: ({ budgets }) => budgets.length > 0,
  placement: ({ placement }) => placement === 'pack',
  goal: ({ goal }) => goal !== 'traffic',
};

/** Refuses a request with a parameter, option or constraint that the scheduler would otherwise ignore. */
export function assertSupported(entry: Scheduler, model: Model): void {
  const faults = [...parameterFaults(entry, model), ...optionFaults(entry, model), ...constraintFaults(entry, model)];
  if (faults.length > 0) throw new Refusal('unsupported-option', faults);
}

function parameterFaults({ id, parameters }: Scheduler, model: Model): Fault[] {
  const known = Object.keys(parameters);
  const takes = known.length > 0 ? `It takes ${known.map((name) => `\`${name}\``).join(', ')}.` : 'It takes none.';
  return Object.entries(model.settings.parameters)
    .filter(([name, value]) => value !== undefined && !known.includes(name))
    .map(([name]) => ({
      pointer: pointerTo('options', 'parameters', name),
      detail: `The scheduler \`${id}\` has no parameter \`${name}\`. ${takes}`,
    }));
}

const cannotHonour = (id: string, what: string): string =>
  `The scheduler \`${id}\` cannot honour ${what}. Remove it, or use the scheduler \`auto\`.`;

function optionFaults({ id, unsupported }: Scheduler, model: Model): Fault[] {
  return unsupported.options
    .filter((option) => IS_SET[option](model.settings))
    .map((option) => ({
      pointer: pointerTo('options', option),
      detail: cannotHonour(
        id,
        option === 'placement' || option === 'goal' ? `\`${option}: "${model.settings[option]}"\`` : `\`${option}\``,
      ),
    }));
}

function constraintFaults({ id, unsupported }: Scheduler, model: Model): Fault[] {
  const isRefused = (rule: Rule): boolean =>
    unsupported.constraints.some((type) => type === rule.type) || (id !== 'auto' && !isCounted(rule));
  return model.rules.filter(isRefused).map(({ index, type }) => ({
    pointer: pointerTo('constraints', index),
    detail: cannotHonour(id, `a \`${type}\` constraint`),
  }));
}
