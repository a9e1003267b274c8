// What the user has entered so far, and the changes to it. Whatever a change takes away is named, and can be put back.
import { listed } from '../words.ts';
import { fieldsOf, givesTraffic, type Input, type Request, type RequestField } from './inputs.ts';

/** As typed. */
export type EqualNodes = Record<'nodes' | 'slots' | 'racks' | 'cores' | 'memoryGb' | 'networkMbps' | 'price', string>;

export interface Draft {
  readonly inputs: readonly Input[];
  /** Files that are not yet among the inputs. */
  readonly reading: readonly File[];
  /** The cluster, while nothing else gives one. */
  readonly equalNodes: EqualNodes;
  /** The fields that were changed on the page. Each overrides the files' whole. */
  readonly edits: Partial<Request>;
  /** The name to use if none is given. */
  readonly title?: string;
  /** What the last change took away. */
  readonly loss?: { readonly words: string; readonly before: Draft };
}

export const EMPTY: Draft = {
  inputs: [],
  reading: [],
  equalNodes: { nodes: '4', slots: '1', racks: '1', cores: '', memoryGb: '', networkMbps: '', price: '' },
  edits: {},
};

export const namesOf = (inputs: readonly Input[]): string[] => inputs.map(({ file }) => file.name);

function losing(before: Draft, after: Draft, lost: readonly string[], verb = 'Replaced'): Draft {
  if (lost.length === 0) return after;
  const words = `${verb} ${listed([...new Set(lost)])}.`;
  return { ...after, loss: { words, before: { ...before, reading: [], loss: undefined } } };
}

/** Takes fields from the inputs. One that is left with none goes. */
function yielding(inputs: readonly Input[], fields: readonly RequestField[], lost: string[]): Input[] {
  return inputs.flatMap((input) => {
    const own = fieldsOf(input);
    const taken = own.filter((field) => fields.includes(field));
    if (taken.length === 0) return input;
    const isSpent = taken.length === own.length;
    lost.push(isSpent ? input.file.name : `the ${taken.join(', ')} of ${input.file.name}`);
    return isSpent ? [] : { ...input, without: [...(input.without ?? []), ...taken] };
  });
}

/** The earlier traffic and the later, while the user has yet to say what becomes of them. */
export function trafficQuestion({ inputs }: Draft): { earlier: Input[]; later: Input[] } | null {
  const [earlier, later] = [false, true].map((is) =>
    inputs.filter((input) => givesTraffic(input) && Boolean(input.isUndecided) === is),
  );
  return earlier.length > 0 && later.length > 0 ? { earlier, later } : null;
}

const decided = (inputs: readonly Input[]): Input[] =>
  inputs.map((input) => (input.isUndecided ? { ...input, isUndecided: false } : input));

export function answerQuestion(draft: Draft, answer: 'replace' | 'add'): Draft {
  const lost: string[] = [];
  const inputs = draft.inputs.flatMap((input) =>
    answer === 'add' || input.isUndecided ? input : yielding([input], ['traffic'], lost),
  );
  return losing(draft, { ...draft, inputs: decided(inputs), loss: undefined }, lost);
}

/** A file of the same name is a corrected one, unless it holds another kind of thing. */
const isVersionOf = (a: Input, b: Input): boolean =>
  a.id === b.id ||
  (a.file.name === b.file.name && (a.outcome?.kind === b.outcome?.kind || !a.outcome?.content || !b.outcome?.content));

/**
 * Takes in files that were read together. Each takes over its fields from earlier files and edits, except traffic, of
 * which there may be several snapshots.
 */
export function admit(draft: Draft, arrivals: readonly Input[]): Draft {
  const lost: string[] = [];
  let inputs = trafficQuestion(draft) ? draft.inputs : decided(draft.inputs);
  const edits = { ...draft.edits };
  const isNew = ({ id }: Input) => arrivals.some((arrival) => arrival.id === id);
  const isPart = ({ outcome }: Input) => Number(outcome?.kind !== 'request');
  for (const arrival of arrivals.toSorted((a, b) => isPart(a) - isPart(b))) {
    const last = inputs.find((input) => input.id === arrival.id || (!isNew(input) && isVersionOf(input, arrival)));
    if (last && last.id !== arrival.id) lost.push(`the earlier ${last.file.name}`);
    const meetsTraffic = inputs.some((input) => input !== last && !isNew(input) && givesTraffic(input));
    const admitted = { ...arrival, isUndecided: last && givesTraffic(last) ? last.isUndecided : meetsTraffic };
    const fields = fieldsOf(arrival).filter((field) => field !== 'traffic');
    inputs = inputs.flatMap((input) => (input === last ? admitted : yielding([input], fields, lost)));
    if (!last) inputs = [...inputs, admitted];
    for (const field of fields.filter((each) => each in edits)) {
      lost.push(`your changes to the ${field}`);
      delete edits[field];
    }
  }
  return losing(draft, { ...draft, inputs, edits }, lost);
}

/** What the file had taken over from another goes back to that one. */
export function remove(draft: Draft, removed: Input): Draft {
  const freed = new Set(fieldsOf(removed));
  const kept = draft.inputs.filter(({ id }) => id !== removed.id);
  if (kept.some(givesTraffic)) freed.delete('traffic');
  const lastFirst = kept.toReversed().map((input) => ({
    ...input,
    without: input.without?.filter((field) => !freed.delete(field)),
  }));
  return losing(draft, { ...draft, inputs: lastFirst.reverse() }, [removed.file.name], 'Removed');
}

export function cleared(draft: Draft): Draft {
  const isEdited = Object.keys(draft.edits).length > 0 || draft.equalNodes !== EMPTY.equalNodes;
  return losing(draft, EMPTY, [...namesOf(draft.inputs), ...(isEdited ? ['your settings'] : [])], 'Put aside');
}
