import { descending } from '../../../lib/collections.ts';
import type { Model } from '../../../model/model.ts';
import { slotCountOf } from '../../../model/network.ts';
import { byResources } from '../greedy/capacity.ts';
import { chooseWorkers, nodesNeeded, slotsInTurn } from '../greedy/workers.ts';

export const CITATION = 'Aniello, Baldoni and Querzoni, "Adaptive Online Scheduling in Storm", 2013.';
export const DEFAULTS = { workerSlack: 0, nodeSpread: 1 };

/** The allowance keeps a product such as 0.1 × 30 from being rounded up past the whole number that was meant. */
const between = (least: number, most: number, fraction: number): number =>
  least + Math.ceil(fraction * (most - least) - 1e-9);

/** The most items in one bin: an even split with no slack, and with full slack all that leave one for each other bin. */
export const capWithSlack = (items: number, bins: number, slack: number): number =>
  between(Math.ceil(items / bins), items - bins + 1, slack);

export const workerCap = ({ tasks, workerCount, settings }: Model): number =>
  capWithSlack(tasks.count, Math.max(1, workerCount), settings.parameters.workerSlack ?? DEFAULTS.workerSlack);

/** W slots, taken in turn from as many nodes as `nodeSpread` asks for, those with most free slots first. */
export function spreadSlots(model: Model): number[] {
  const nodes = descending(byResources(model), (node) => slotCountOf(model, node));
  const spread = model.settings.parameters.nodeSpread ?? DEFAULTS.nodeSpread;
  const used = between(nodesNeeded(model, nodes), Math.min(nodes.length, model.workerCount), spread);
  return chooseWorkers(model, [...slotsInTurn(model, nodes.slice(0, used)), ...slotsInTurn(model, nodes.slice(used))]);
}
