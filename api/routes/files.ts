// What the routes that take or give files share: their media types, their options and their answers.
import { z } from 'zod';
import { PLAN_FILES } from '../../formats/index.ts';
import { PlanFormat } from '../../schemas/files.ts';
import { Warning } from '../../schemas/plan.ts';
import type { ReadInput } from '../compute/stored-inputs.ts';
import type { Call, Reply } from '../dispatch/route.ts';
import { merged } from '../http/json.ts';
import { created, type ResourceType } from './stored.ts';

/** These say nothing of the format, so it is told from the content. */
export const ANY_FILE_TYPES = ['application/yaml', 'text/plain', 'application/octet-stream', 'application/gzip'];
export const TABLE_TYPES = ['text/csv', 'text/tab-separated-values'];

/** The fields that the answer to a file has beside those of the stored item. */
export const FileAnswer = z.object({
  format: z.string().optional().describe('The format that a file was read as.'),
  warnings: z.array(Warning).optional().describe('What had to be assumed about a file, or left out of it.'),
});

export async function createdFromFile(
  call: Call,
  type: ResourceType,
  { reading, ...resource }: ReadInput,
): Promise<Reply> {
  const reply = await created(call, type, resource);
  return reading && reply.body ? { ...reply, body: merged(reading, reply.body) } : reply;
}

export const PlanQuery = z.strictObject({
  format: PlanFormat.optional().describe('It wins over `Accept`. Default `json`.'),
});

export const PLAN_TYPES = PlanFormat.options
  .filter((format) => format !== 'json')
  .map((format) => PLAN_FILES[format].mediaType);

/** The format that `Accept` likes best. A wildcard stands for JSON, and so does a list of types that no plan has. */
export function acceptedPlanFormat({ headers }: Request): PlanFormat {
  const wishes = (headers.get('accept') ?? '')
    .toLowerCase()
    .split(',')
    .map((wish) => {
      const type = wish.split(';')[0].trim();
      const format = type === '*/*' ? 'json' : PlanFormat.options.find((each) => PLAN_FILES[each].mediaType === type);
      return { format, weight: Number(/;\s*q=([\d.]+)/.exec(wish)?.[1] ?? 1) };
    });
  return (
    wishes.filter(({ format, weight }) => format && weight > 0).sort((a, b) => b.weight - a.weight)[0]?.format ?? 'json'
  );
}

export function planFileHeaders(runId: string, format: PlanFormat): Record<string, string> {
  const { mediaType, extension } = PLAN_FILES[format];
  return {
    'content-type': `${mediaType}; charset=utf-8`,
    'content-disposition': `attachment; filename="${runId}.${extension}"`,
  };
}
