/** A stream job played tick by tick, with bounded queues. It shares nothing with the advice that it tests. */
export interface PipelineStage {
  /** Messages that one task processes in a second. */
  speed: number;
  selectivity: number;
  parallelism: number;
  /** The earlier operators that feed it; none for the source. */
  inputs: number[];
  /** The share of its input that goes to its first task before the rest is dealt evenly. */
  hot: number;
}

const TICK = 0.05;
const TICKS = 1500;
const MEASURED = 300;

/** Runs it on a source that is offered `offered` messages a second, and measures each task once it has settled. */
export function play(operators: PipelineStage[], offered: number) {
  const perTask = () => operators.map(({ parallelism }) => new Array(parallelism).fill(0));
  const [queues, processed] = [perTask(), perTask()];
  const receivers = operators.map((_, from) =>
    [...operators.keys()].filter((to) => operators[to].inputs.includes(from)),
  );
  const share = (to: number, task: number) =>
    (1 - operators[to].hot) / operators[to].parallelism + (task ? 0 : operators[to].hot);
  const room = (to: number) =>
    Math.min(...queues[to].map((queue, task) => (3 * TICK * operators[to].speed - queue) / share(to, task)));
  for (let tick = 0; tick < TICKS; tick++) {
    for (const task of queues[0].keys()) queues[0][task] += offered * TICK * share(0, task);
    for (let at = operators.length - 1; at >= 0; at--) {
      const { speed, selectivity } = operators[at];
      const wanted = queues[at].map((queue) => Math.min(queue, speed * TICK));
      const output = wanted.reduce((a, b) => a + b) * selectivity;
      const allowed = output > 0 ? Math.max(0, Math.min(1, ...receivers[at].map((to) => room(to) / output))) : 0;
      for (const [task, amount] of wanted.entries()) {
        queues[at][task] -= amount * allowed;
        if (tick >= TICKS - MEASURED) processed[at][task] += amount * allowed;
      }
      for (const to of receivers[at])
        for (const task of queues[to].keys()) queues[to][task] += output * allowed * share(to, task);
    }
  }
  return operators.map(({ speed, selectivity }, at) => {
    const rate: number[] = processed[at].map((count) => count / (MEASURED * TICK));
    const total = rate.reduce((a, b) => a + b);
    return { rate, total, outRate: total * selectivity, busy: rate.map((each) => Math.min(1, each / speed)) };
  });
}
