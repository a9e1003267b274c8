// A file that the user has given, and what came of reading it.
import type { Warning } from '../../../schemas/plan.ts';
import type { RunRequest } from '../../../schemas/run.ts';
import type { SchedulerId } from '../../../schemas/scheduler.ts';

/** Of a run, or with `schedulers` of a comparison. */
export type Request = RunRequest & { schedulers?: SchedulerId[] };
export type RequestField = keyof Request;

export const KINDS = [
  ['traffic', 'Traffic'],
  ['cluster', 'Cluster'],
  ['topology', 'Topology'],
  ['current', 'Current placement'],
  ['request', 'Whole request'],
  ['batch', 'Many jobs on one cluster'],
  ['timetable', 'Timetable request'],
] as const;
export type Kind = (typeof KINDS)[number][0];

export interface Content {
  /** What it gives to the request. */
  part: Partial<Request>;
  summary: string;
  warnings: Warning[];
}

/** An option of a reader, as JSON Schema describes it. */
export interface OptionField {
  name: string;
  type: string;
  description?: string;
  enum?: string[];
}

export interface Outcome {
  kind: Kind;
  fields: OptionField[];
  content?: Content;
  error?: unknown;
}

export interface Input {
  id: number;
  file: File;
  /** Told from the content unless the user sets it. */
  kind?: Kind;
  options: Record<string, string>;
  isReading?: boolean;
  outcome?: Outcome;
  /** The fields of its content that a later file has taken over. */
  without?: readonly RequestField[];
  /** Its traffic met earlier traffic, and the user has yet to say whether it replaces that or joins it. */
  isUndecided?: boolean;
}

/** Such a file is a request of its own, and is not put together with others. */
export const standsAlone = ({ outcome }: Input): boolean => outcome?.kind === 'timetable' || outcome?.kind === 'batch';

/** What it gives to the request of a run. */
export function fieldsOf(input: Input): RequestField[] {
  const fields = standsAlone(input) ? [] : (Object.keys(input.outcome?.content?.part ?? {}) as RequestField[]);
  return fields.filter((field) => !input.without?.includes(field));
}

export const givesTraffic = (input: Input): boolean => fieldsOf(input).includes('traffic');

export const loadFormats = () => import('./readers.ts');

export const read = (input: Input): Promise<Outcome> =>
  loadFormats().then(
    ({ readInput }) => readInput(input),
    (error: unknown) => ({ kind: input.kind ?? 'traffic', fields: [], error }),
  );
