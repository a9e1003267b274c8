import type { Warning } from '../../schemas/plan.ts';
import { exceeds } from '../lib/tolerance.ts';
import { percent, quote, warning } from '../lib/words.ts';
import { overloadOf } from '../measure/overload.ts';
import { NOWHERE } from '../model/model.ts';
import { analyseLoad } from '../predict/analysis.ts';
import type { Measured } from './metrics.ts';

const LARGER_NODES = 'To get larger nodes, reserve more `cpu`, or send observed `cpu` and lower `maxUtilisation`.';
const UNSIZED = 'Nothing shows that these nodes have enough CPU for the job, and the price counts on it.';

/**
 * Under the goal `price`, only reserved and observed CPU keep a job off cheap nodes that are too small for it. This warns
 * when the prediction, which also reads `serviceMs`, finds them too small, or when nothing can tell.
 */
export function priceWarnings({ running: model, placement: { slotOf } }: Measured): Warning[] {
  if (model.settings.goal !== 'price' || slotOf.length === 0 || slotOf.includes(NOWHERE)) return [];
  if (model.nodes.cores[0] === Infinity) return [warning('unsized', `${UNSIZED} Give the nodes \`cores\`.`, [])];
  const analysis = model.estimated ? null : analyseLoad(model, slotOf);
  if (!analysis?.nodes)
    return model.tasks.cpu.some(Boolean)
      ? []
      : [warning('unsized', `${UNSIZED} Reserve \`cpu\` for the components, or send observed \`cpu\`.`, [])];
  const { headroom, bottleneck } = analysis;
  // Overload has warnings of its own.
  if (!bottleneck || !exceeds(1, headroom) || overloadOf(model, slotOf) > 0) return [];
  const id = (bottleneck.kind === 'task' ? model.tasks : model.nodes).ids[bottleneck.index];
  const causes = {
    node: `${quote(id)} runs out of cores. ${LARGER_NODES}`,
    task: `the task ${quote(id)} fills its thread. Raise its parallelism.`,
    link: `the link of ${quote(id)} fills. A \`maxLink\` constraint would keep traffic off it.`,
  };
  const detail = `It is predicted to sustain only ${percent(headroom)} of the observed load: ${causes[bottleneck.kind]}`;
  return [warning('too-slow', detail, [id])];
}
