import type { Route } from '../dispatch/route.ts';
import { adviceRoutes } from './advice.ts';
import { batchRoutes } from './batches.ts';
import { clusterRoutes } from './clusters.ts';
import { comparisonRoutes } from './comparisons.ts';
import { evaluationRoutes } from './evaluations.ts';
import { jobRoutes } from './jobs.ts';
import { keyRoutes } from './keys.ts';
import { observationRoutes } from './observations.ts';
import { operationRoutes } from './operations.ts';
import { reportRoutes } from './reports.ts';
import { roundRobinRoutes } from './round-robin.ts';
import { runRoutes } from './runs.ts';
import { serviceRoutes } from './service.ts';
import { snapshotRoutes } from './snapshots.ts';
import { timetableRoutes } from './timetables.ts';
import { topologyRoutes } from './topologies.ts';
import { webhookRoutes } from './webhooks.ts';

/** The route table. The app, `openapi.yaml` and the access tests are all made from it. */
export const ROUTES: readonly Route[] = [
  ...runRoutes,
  ...observationRoutes,
  ...evaluationRoutes,
  ...roundRobinRoutes,
  ...comparisonRoutes,
  ...adviceRoutes,
  ...timetableRoutes,
  ...batchRoutes,
  ...clusterRoutes,
  ...topologyRoutes,
  ...snapshotRoutes,
  ...jobRoutes,
  ...reportRoutes,
  ...keyRoutes,
  ...webhookRoutes,
  ...serviceRoutes,
  ...operationRoutes,
];
