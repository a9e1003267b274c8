import { NewTimetable, StoredTimetable, TimetableItem } from '../../schemas/stored-timetable.ts';
import { defineRoute } from '../dispatch/route.ts';
import { created, type ResourceType, storedRoutes } from './stored.ts';

const type: ResourceType = { kind: 'timetable', plural: 'timetables', item: TimetableItem, whole: StoredTimetable };

const create = defineRoute({
  id: 'createTimetable',
  method: 'post',
  path: '/v1/timetables',
  scope: 'write',
  tag: 'Timetables',
  summary: 'Share workers between jobs over time',
  description:
    "Says who runs where and when, and what each switch costs. To replan, send `now` and each job's `state`.",
  body: {
    schema: NewTimetable,
    example: {
      workers: [{ id: 'tm1', slots: 4 }],
      jobs: [
        { id: 'backfill', backlog: 6_000_000, processingRate: 10_000, slots: 4, stateMb: 400 },
        { id: 'fraud', priority: 5, arrival: 20, backlog: 200_000, processingRate: 5000, slots: 2 },
      ],
      snapshotMbPerSecond: 100,
      restoreMbPerSecond: 200,
    },
  },
  answers: { 201: { description: 'The timetable, which is stored.', schema: StoredTimetable } },
  handle: async (call) => created(call, type, await call.compute('makeTimetable', call.body)),
});

export const timetableRoutes = [create, ...storedRoutes(type)];
