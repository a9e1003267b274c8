// The entry of a planning thread.
import { MessageChannel, type MessagePort, parentPort } from 'node:worker_threads';
import { workerData } from 'piscina';
import { type ComputationName, type Context, type InputOf, SMALL_SIZE } from '../compute/compute.ts';
import { runComputation } from '../compute/inline.ts';
import type { Lookups } from '../compute/lookups.ts';
import { expectedError } from '../http/problem.ts';
import {
  type FromThread,
  hasFewBytes,
  type Order,
  type Outcome,
  type ThreadData,
  type ToThread,
  type Unfinished,
} from './thread-messages.ts';
import { moved } from './transfer.ts';
import { sampleRequests } from './warm-up.ts';

const { limits, takesSmallOnly, stop }: ThreadData = workerData;

const send = (message: FromThread, ...ports: MessagePort[]): void => parentPort?.postMessage(message, ports);

/** Passes each lookup to the main thread, which holds the database. */
function remoteLookups(order: number, onAnswer: (value: unknown) => void): Lookups {
  async function call(name: keyof Lookups, parameters: unknown[]): Promise<unknown> {
    const { port1: answers, port2: replyTo } = new MessageChannel();
    send({ order, type: 'lookup', name, parameters, replyTo }, replyTo);
    const answer = await new Promise<ToThread>((resolve) => answers.once('message', resolve));
    answers.close();
    if ('error' in answer) throw answer.error;
    onAnswer(answer.value);
    return answer.value;
  }
  return new Proxy({} as Lookups, {
    get:
      (_, name: keyof Lookups) =>
      (...parameters: unknown[]) =>
        call(name, parameters),
  });
}

export default async function compute({ order, name, input, watched }: Order): Promise<Outcome> {
  // Kept apart from the error, which a computation might catch and answer for.
  let unfinished: Unfinished | undefined;
  function giveBackIf(condition: boolean, reason: Unfinished): undefined {
    if (!condition) return;
    unfinished ??= reason;
    throw new Error('The computation was given back.');
  }
  const context: Context = {
    limits: { ...limits, onSized: (size) => giveBackIf(takesSmallOnly && size > SMALL_SIZE, 'large') },
    lookups: remoteLookups(order, (value) => giveBackIf(takesSmallOnly && !hasFewBytes(value), 'large')),
    report: watched ? async (progress) => send({ order, type: 'progress', progress }) : undefined,
    beforeStep: () => giveBackIf(Atomics.load(stop, 0) !== 0, 'interrupted'),
  };
  send({ order, type: 'started' });
  try {
    const output = await runComputation(name, input as InputOf<ComputationName>, context);
    return unfinished ? { unfinished } : moved({ output });
  } catch (error) {
    if (unfinished) return { unfinished };
    const expected = expectedError(error);
    if (!expected) throw error;
    return { refused: { kind: expected.kind, faults: expected.faults } };
  }
}

/** Plans generated jobs for about this long. They name nothing stored, and need not fit the operator's limits. */
export async function warmUp(milliseconds: number): Promise<void> {
  const deadline = performance.now() + milliseconds;
  const roomy = { ...limits, tasks: Infinity, flows: Infinity, nodes: Infinity, memoryMb: Infinity, inlineSize: null };
  const context: Context = { limits: roomy, lookups: {} as Lookups };
  for (const body of sampleRequests()) {
    await runComputation('submitRun', { body, queue: false }, context);
    if (performance.now() > deadline) return;
  }
}
