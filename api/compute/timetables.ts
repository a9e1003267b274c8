import { ENGINE_VERSION, timetableSteps } from '../../engine/index.ts';
import { NewTimetable, type TimetableItem } from '../../schemas/stored-timetable.ts';
import { encodeJson } from '../http/json.ts';
import { parseBody } from '../validation/parse.ts';
import { type Context, drive } from './compute.ts';
import type { NewResource } from './new-resource.ts';

/** Allows 4 KB for a turn, which is held in two trials at once, in the answer and as JSON. */
const TURNS_PER_MB = 250;

export async function makeTimetable(body: Uint8Array, context: Context): Promise<NewResource> {
  const { name, job, ...request } = parseBody(NewTimetable, body, context.limits);
  const answer = await drive(timetableSteps(request, { mostTurns: TURNS_PER_MB * context.limits.memoryMb }), context);
  const summary: TimetableItem['summary'] = {
    policy: answer.policy,
    jobs: answer.jobs.length,
    turns: answer.turns.length,
    makespanSeconds: answer.metrics.makespanSeconds,
  };
  return { name, job, summary, content: encodeJson({ engine: ENGINE_VERSION, ...answer }) };
}
