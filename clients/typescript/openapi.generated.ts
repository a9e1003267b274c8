// Made from openapi.yaml by `npm run openapi`. Do not edit.
export const ROUTES = {
  createRun: ['POST', '/v1/runs', 'json'],
  listRuns: ['GET', '/v1/runs', 'json'],
  getRun: ['GET', '/v1/runs/{id}', 'json'],
  deleteRun: ['DELETE', '/v1/runs/{id}', 'json'],
  getPlan: ['GET', '/v1/runs/{id}/plan', 'json'],
  getRunRequest: ['GET', '/v1/runs/{id}/request', 'json'],
  cancelRun: ['POST', '/v1/runs/{id}/cancel', 'json'],
  createObservation: ['POST', '/v1/runs/{id}/observations', 'json'],
  listObservations: ['GET', '/v1/runs/{id}/observations', 'json'],
  getCalibration: ['GET', '/v1/jobs/{id}/calibration', 'json'],
  deleteObservations: ['DELETE', '/v1/jobs/{id}/observations', 'json'],
  evaluatePlacement: ['POST', '/v1/evaluations', 'json'],
  evaluateRoundRobin: ['POST', '/v1/evaluations/round-robin', 'json'],
  getRunRoundRobin: ['GET', '/v1/runs/{id}/round-robin', 'json'],
  createComparison: ['POST', '/v1/comparisons', 'json'],
  listComparisons: ['GET', '/v1/comparisons', 'json'],
  getComparison: ['GET', '/v1/comparisons/{id}', 'json'],
  deleteComparison: ['DELETE', '/v1/comparisons/{id}', 'json'],
  getComparisonRequest: ['GET', '/v1/comparisons/{id}/request', 'json'],
  createAdvice: ['POST', '/v1/advice', 'json'],
  listAdvice: ['GET', '/v1/advice', 'json'],
  getAdvice: ['GET', '/v1/advice/{id}', 'json'],
  deleteAdvice: ['DELETE', '/v1/advice/{id}', 'json'],
  createTimetable: ['POST', '/v1/timetables', 'json'],
  listTimetables: ['GET', '/v1/timetables', 'json'],
  getTimetable: ['GET', '/v1/timetables/{id}', 'json'],
  deleteTimetable: ['DELETE', '/v1/timetables/{id}', 'json'],
  createBatch: ['POST', '/v1/batches', 'json'],
  listBatches: ['GET', '/v1/batches', 'json'],
  getBatch: ['GET', '/v1/batches/{id}', 'json'],
  deleteBatch: ['DELETE', '/v1/batches/{id}', 'json'],
  getBatchRequest: ['GET', '/v1/batches/{id}/request', 'json'],
  cancelBatch: ['POST', '/v1/batches/{id}/cancel', 'json'],
  createCluster: ['POST', '/v1/clusters', 'json'],
  listClusters: ['GET', '/v1/clusters', 'json'],
  getCluster: ['GET', '/v1/clusters/{id}', 'json'],
  deleteCluster: ['DELETE', '/v1/clusters/{id}', 'json'],
  createTopology: ['POST', '/v1/topologies', 'json'],
  listTopologies: ['GET', '/v1/topologies', 'json'],
  getTopology: ['GET', '/v1/topologies/{id}', 'json'],
  deleteTopology: ['DELETE', '/v1/topologies/{id}', 'json'],
  createSnapshot: ['POST', '/v1/snapshots', 'json'],
  listSnapshots: ['GET', '/v1/snapshots', 'json'],
  getSnapshot: ['GET', '/v1/snapshots/{id}', 'json'],
  deleteSnapshot: ['DELETE', '/v1/snapshots/{id}', 'json'],
  putJob: ['PUT', '/v1/jobs/{id}', 'json'],
  getJob: ['GET', '/v1/jobs/{id}', 'json'],
  deleteJob: ['DELETE', '/v1/jobs/{id}', 'json'],
  sendJobTraffic: ['POST', '/v1/jobs/{id}/traffic', 'json'],
  getJobAssignment: ['GET', '/v1/jobs/{id}/assignment', 'json'],
  confirmJobAssignment: ['POST', '/v1/jobs/{id}/applied', 'json'],
  rejectJobAssignment: ['POST', '/v1/jobs/{id}/rejected', 'json'],
  listJobs: ['GET', '/v1/jobs', 'json'],
  getJobRequest: ['GET', '/v1/jobs/{id}/request', 'json'],
  listJobEvents: ['GET', '/v1/jobs/{id}/events', 'json'],
  getJobSeries: ['GET', '/v1/jobs/{id}/series', 'json'],
  createReport: ['POST', '/v1/jobs/{id}/reports', 'json'],
  createJobSnapshot: ['POST', '/v1/jobs/{id}/snapshots', 'json'],
  createKey: ['POST', '/v1/keys', 'json'],
  listKeys: ['GET', '/v1/keys', 'json'],
  getKey: ['GET', '/v1/keys/{id}', 'json'],
  revokeKey: ['POST', '/v1/keys/{id}/revoke', 'json'],
  getCaller: ['GET', '/v1/caller', 'json'],
  listChanges: ['GET', '/v1/changes', 'json'],
  createWebhook: ['POST', '/v1/webhooks', 'json'],
  listWebhooks: ['GET', '/v1/webhooks', 'json'],
  getWebhook: ['GET', '/v1/webhooks/{id}', 'json'],
  deleteWebhook: ['DELETE', '/v1/webhooks/{id}', 'json'],
  listDeliveries: ['GET', '/v1/runs/{id}/deliveries', 'json'],
  listSchedulers: ['GET', '/v1/schedulers', 'json'],
  getLimits: ['GET', '/v1/limits', 'json'],
  getHealth: ['GET', '/healthz', 'json'],
  getReadiness: ['GET', '/readyz', 'json'],
  getMetrics: ['GET', '/metrics', 'text'],
} as const;
export type ProblemKind =
  | 'malformed-body'
  | 'malformed-header'
  | 'unauthenticated'
  | 'forbidden'
  | 'not-found'
  | 'method-not-allowed'
  | 'conflict'
  | 'in-flight'
  | 'too-large'
  | 'unsupported-media-type'
  | 'invalid-request'
  | 'unsupported-option'
  | 'impossible'
  | 'none-found'
  | 'idempotency-mismatch'
  | 'exhausted'
  | 'rate-limited'
  | 'queue-full'
  | 'internal'
  | 'unavailable';
export interface paths {
    "/v1/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List runs */
        get: operations["listRuns"];
        put?: never;
        /**
         * Plan a placement
         * @description The run is on disk before the answer is sent. A request that is refused stores nothing.
         */
        post: operations["createRun"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/runs/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a run, or wait for it */
        get: operations["getRun"];
        put?: never;
        post?: never;
        /** Delete a run */
        delete: operations["deleteRun"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/runs/{id}/plan": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a run's plan
         * @description As JSON, CSV, a Graphviz drawing, a METIS partition or an Open MPI rankfile, by `format` or `Accept`.
         */
        get: operations["getPlan"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/runs/{id}/request": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get what a run was planned from */
        get: operations["getRunRequest"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/runs/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cancel a run */
        post: operations["cancelRun"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/runs/{id}/observations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a run's observations */
        get: operations["listObservations"];
        put?: never;
        /**
         * Say what was measured after a run's verdict was followed
         * @description Later predictions for the run's `job` learn from it. Without a `job` it is only kept.
         */
        post: operations["createObservation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/calibration": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a job's fitted costs and past error
         * @description `id` is the job's name.
         */
        get: operations["getCalibration"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/observations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete a job's observations
         * @description `id` is the job's name. Use it after wrong measurements, or when the job's code has changed.
         */
        delete: operations["deleteObservations"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/evaluations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Measure a placement of your own
         * @description Takes the request of a run, with `assignments`. Nothing is stored.
         */
        post: operations["evaluatePlacement"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/evaluations/round-robin": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Measure round robin on a request
         * @description The placement of the scheduler `even`. What `even` cannot honour is left out of its request, and a hard constraint that it then breaks is listed in `violations`. Nothing is stored.
         */
        post: operations["evaluateRoundRobin"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/runs/{id}/round-robin": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Measure round robin on a run's request
         * @description The placement of the scheduler `even`. What `even` cannot honour is left out of its request, and a hard constraint that it then breaks is listed in `violations`. Nothing is stored.
         */
        get: operations["getRunRoundRobin"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/comparisons": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List comparisons */
        get: operations["listComparisons"];
        put?: never;
        /**
         * Compare schedulers on one job
         * @description Runs each scheduler on the same input, and ranks their plans beside `current`. One that fails does not fail the rest.
         */
        post: operations["createComparison"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/comparisons/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get one comparison */
        get: operations["getComparison"];
        put?: never;
        post?: never;
        /** Delete one comparison */
        delete: operations["deleteComparison"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/comparisons/{id}/request": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get what a comparison was made from */
        get: operations["getComparisonRequest"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/advice": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List advice */
        get: operations["listAdvice"];
        put?: never;
        /**
         * Find the bottleneck and size a job
         * @description Gives the parallelism of each component for a target rate, the workers and nodes needed, and a plan.
         */
        post: operations["createAdvice"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/advice/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get one advice */
        get: operations["getAdvice"];
        put?: never;
        post?: never;
        /** Delete one advice */
        delete: operations["deleteAdvice"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/timetables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List timetables */
        get: operations["listTimetables"];
        put?: never;
        /**
         * Share workers between jobs over time
         * @description Says who runs where and when, and what each switch costs. To replan, send `now` and each job's `state`.
         */
        post: operations["createTimetable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/timetables/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get one timetable */
        get: operations["getTimetable"];
        put?: never;
        post?: never;
        /** Delete one timetable */
        delete: operations["deleteTimetable"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/batches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List batches */
        get: operations["listBatches"];
        put?: never;
        /**
         * Plan many jobs on one cluster
         * @description Each job gets a run, and is planned, judged and predicted beside all the others. Those that ask for `pack` or the goal `price` are consolidated together. A job that does not fit fails alone. An invalid job refuses the whole batch.
         */
        post: operations["createBatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/batches/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a batch, or wait for it */
        get: operations["getBatch"];
        put?: never;
        post?: never;
        /** Delete one batch */
        delete: operations["deleteBatch"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/batches/{id}/request": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get what a batch was made from */
        get: operations["getBatchRequest"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/batches/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cancel a queued batch */
        post: operations["cancelBatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/clusters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List clusters */
        get: operations["listClusters"];
        put?: never;
        /**
         * Store a cluster
         * @description A run may then give its id as `cluster`. It never changes. The body may also be a table of nodes, YAML, or Storm UI's supervisor summary.
         */
        post: operations["createCluster"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/clusters/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get one cluster */
        get: operations["getCluster"];
        put?: never;
        post?: never;
        /** Delete one cluster */
        delete: operations["deleteCluster"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/topologies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List topologies */
        get: operations["listTopologies"];
        put?: never;
        /**
         * Store a topology
         * @description A run may then give its id as `topology`. It never changes. The body may also be YAML, Storm Flux, or Storm UI's JSON.
         */
        post: operations["createTopology"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/topologies/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get one topology */
        get: operations["getTopology"];
        put?: never;
        post?: never;
        /** Delete one topology */
        delete: operations["deleteTopology"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/snapshots": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List snapshots */
        get: operations["listSnapshots"];
        put?: never;
        /**
         * Store a snapshot of traffic
         * @description A run may then give its id as `traffic`. It never changes. The body may also be a table, YAML, or a Prometheus, Jaeger, METIS or Matrix Market file.
         */
        post: operations["createSnapshot"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/snapshots/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get one snapshot */
        get: operations["getSnapshot"];
        put?: never;
        post?: never;
        /** Delete one snapshot */
        delete: operations["deleteSnapshot"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a job's state and description */
        get: operations["getJob"];
        /**
         * Register a job, or say what has changed
         * @description `id` is a name of your choice. Until it has traffic, a job stays at `current`, or else is placed from its structure. A placement that no longer fits is repaired at once.
         */
        put: operations["putJob"];
        post?: never;
        /** Delete a job */
        delete: operations["deleteJob"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/traffic": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send a job's recent traffic
         * @description A snapshot that ends no later than the last one is ignored.
         */
        post: operations["sendJobTraffic"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/assignment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get where a job's tasks should run, or wait for a change */
        get: operations["getJobAssignment"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/applied": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say that an assignment has been carried out */
        post: operations["confirmJobAssignment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/rejected": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Say that an assignment could not be carried out
         * @description The last applied placement becomes the assignment again, under a new version.
         */
        post: operations["rejectJobAssignment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the registered jobs */
        get: operations["listJobs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/request": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a job as the request of a run
         * @description To try a change on it, or to review it in a batch. It lacks a goal that its traffic cannot yet serve.
         */
        get: operations["getJobRequest"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a job's decisions, each with its reason */
        get: operations["listJobEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/series": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a job's traffic, headroom and throughput over time */
        get: operations["getJobSeries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Report one worker's traffic
         * @description `id` is the job's name. A registered job takes its reports in as traffic; any other can merge them into snapshots. Sending a report twice does no harm.
         */
        post: operations["createReport"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/jobs/{id}/snapshots": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Merge a job's recent reports into a snapshot
         * @description `id` is the job's name. `coverage` says how much of the job the reports describe.
         */
        post: operations["createJobSnapshot"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List API keys */
        get: operations["listKeys"];
        put?: never;
        /**
         * Create an API key for the caller's tenant
         * @description Once any key exists, every request needs one.
         */
        post: operations["createKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get an API key */
        get: operations["getKey"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys/{id}/revoke": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Revoke an API key
         * @description It stops working at once. It stays listed, since the record of changes names it.
         */
        post: operations["revokeKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/caller": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get the caller's own key, tenant and scopes */
        get: operations["getCaller"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List changes, with the key that made each */
        get: operations["listChanges"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List webhooks */
        get: operations["listWebhooks"];
        put?: never;
        /** Be told when queued runs end, or jobs change */
        post: operations["createWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a webhook */
        get: operations["getWebhook"];
        put?: never;
        post?: never;
        /** Delete a webhook */
        delete: operations["deleteWebhook"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/runs/{id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See how a run's webhooks fared */
        get: operations["listDeliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/schedulers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the schedulers */
        get: operations["listSchedulers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/limits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get this deployment's limits */
        get: operations["getLimits"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Check that Berth is up */
        get: operations["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that Berth can serve
         * @description It can while it is not stopping, and its database answers and has a schema that it knows.
         */
        get: operations["getReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get metrics for Prometheus
         * @description They count all tenants' work, so the key must belong to the tenant `default`, the operator's.
         */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export interface webhooks {
    runEnded: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * A queued run has ended
         * @description Signed as Standard Webhooks lays out. It may arrive more than once, with the same `webhook-id`.
         */
        post: operations["runEnded"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    jobDecided: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * A job has a new assignment, or new advice
         * @description Signed as Standard Webhooks lays out. It may arrive more than once, with the same `webhook-id`.
         */
        post: operations["jobDecided"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export interface components {
    schemas: {
        WebhookEvent: {
            /** @enum {string} */
            type: "run.succeeded" | "run.failed" | "run.cancelled";
            /** Format: date-time */
            timestamp: string;
            data: components["schemas"]["RunItem"];
        };
        RunItem: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            status: components["schemas"]["RunStatus"];
            scheduler: string;
            /** @description The version of the engine that planned it. */
            engine: string;
            /** @description The id of the batch that it is part of. */
            batch: string | null;
            /** @description The stored inputs that the request named. The run keeps its own copy of each. */
            inputs: {
                cluster?: string;
                topology?: string;
                traffic?: string[];
            };
            /** @description From 0 to 1. */
            progress: number;
            /** Format: date-time */
            startedAt: string | null;
            /** Format: date-time */
            finishedAt: string | null;
            summary: components["schemas"]["RunSummary"] | null;
            /** @description Why it failed. */
            error: components["schemas"]["Problem"] | null;
        };
        /** @enum {string} */
        RunStatus: "queued" | "running" | "succeeded" | "failed" | "cancelled";
        /** @description The plan's main figures, for lists. */
        RunSummary: {
            tasks: number;
            workers: number;
            nodes: number;
            cost: number;
            imbalance: number;
            moves: number;
            warnings: number;
            /** @enum {string|null} */
            verdict: "apply" | "keep" | null;
        };
        /** @description An error, as RFC 9457 lays it out. */
        Problem: {
            /** @description Stable: `urn:berth:problem:` and the kind of problem. */
            type: string;
            title: string;
            status: number;
            detail: string;
            errors: {
                /** @description A JSON pointer into the body. Empty for the request as a whole. */
                pointer: string;
                /** @description What is wrong, and what would fix it. */
                detail: string;
            }[];
        };
        JobWebhookEvent: {
            /** @enum {string} */
            type: "job.changed" | "job.advised";
            /** Format: date-time */
            timestamp: string;
            data: {
                job: string;
                /** @description Counts the job's events from 1. */
                sequence: number;
                /** Format: date-time */
                at: string;
                action: components["schemas"]["JobAction"];
                cause?: components["schemas"]["WaitCause"];
                reason: string;
                /** @description The version that it is about. */
                version: number;
                run: string | null;
                moves?: number;
                workersRestarted?: number;
            };
        };
        /**
         * @description Berth makes a new version with `place`, `repair`, `change`, `rollback` and `withdraw`. The orchestrator makes one with `adopt`, by sending `current`, and with `rejected`. The others leave the assignment as it is.
         * @enum {string}
         */
        JobAction: "place" | "repair" | "change" | "rollback" | "withdraw" | "adopt" | "applied" | "rejected" | "measured" | "advise" | "blocked" | "wait";
        /** @enum {string} */
        WaitCause: "no-traffic" | "pending" | "settling" | "trial" | "paused" | "cooldown" | "held" | "budget" | "shifting" | "confirming" | "no-gain" | "no-plan" | "steady";
        Run: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            status: components["schemas"]["RunStatus"];
            scheduler: string;
            /** @description The version of the engine that planned it. */
            engine: string;
            /** @description The id of the batch that it is part of. */
            batch: string | null;
            /** @description The stored inputs that the request named. The run keeps its own copy of each. */
            inputs: {
                cluster?: string;
                topology?: string;
                traffic?: string[];
            };
            /** @description From 0 to 1. */
            progress: number;
            /** Format: date-time */
            startedAt: string | null;
            /** Format: date-time */
            finishedAt: string | null;
            summary: components["schemas"]["RunSummary"] | null;
            /** @description Why it failed. */
            error: components["schemas"]["Problem"] | null;
            /** @description Null until the run succeeds. */
            plan: components["schemas"]["Plan"] | null;
        };
        Plan: {
            assignments: {
                node: string;
                slot: number;
                task: string;
            }[];
            /** @description Empty ones too. */
            workers: {
                node: string;
                slot: number;
                tasks: number;
                load: number;
                share: number;
            }[];
            metrics: components["schemas"]["Metrics"];
            prediction: components["schemas"]["Prediction"];
            reasons: components["schemas"]["Reasons"];
            warnings: components["schemas"]["Warning"][];
            unplaced?: {
                task: string;
                reason: string;
            }[];
            /** @description Without `traffic`: the flows estimated from the streams. */
            estimatedFlows?: components["schemas"]["Flow"][];
            currentMetrics?: components["schemas"]["Metrics"];
            currentPrediction?: components["schemas"]["Prediction"];
            verdict?: components["schemas"]["Verdict"];
            /** @description With `current`: the moves, in the order in which to make them. */
            moves?: components["schemas"]["Move"][];
            /** @description Whether that order never overfills a node. */
            moveOrder?: {
                safe: boolean;
                /**
                 * @description `impossible` is proved; after `none-found` a safe order may exist.
                 * @enum {string}
                 */
                status: "safe" | "impossible" | "none-found";
                detail: string;
            };
            gains?: components["schemas"]["Gain"][];
            /** @description Under the goal `throughput`: each count that was tried. */
            workerCounts?: components["schemas"]["WorkerCount"][];
        };
        Metrics: {
            cost: number;
            /** @description No placement on these workers, within the limits that this one keeps, costs less. */
            lowerBound: number;
            /** @description Messages a second that leave their worker. */
            interWorkerRate: number;
            /** @description Messages a second that leave their node. */
            interNodeRate: number;
            /** @description Messages a second that leave their rack. */
            interRackRate: number;
            /** @description The largest of the workers' load ÷ share, less 1. */
            imbalance: number;
            /** @description Those that hold a task. */
            workers: number;
            /** @description Those that hold a task. */
            nodes: number;
            /** @description Tasks whose node or slot differs from `current`, forced or not. */
            moves: number;
            /** @description Workers of `current` whose tasks change, forced or not. */
            workersRestarted: number;
            /** @description With `current`: how many of `moves` no budget counts. */
            forcedMoves?: number;
            /** @description With `current`: how many of `workersRestarted` no budget counts. */
            forcedRestarts?: number;
            /** @description With prices: 730 hours of each node that holds a task, and of the bytes between racks. */
            monthlyPrice?: number;
            /** @description Under `pack` or the goal `price`: how many fewer nodes it uses than `current`, or than the cluster has. */
            nodesFreed?: number;
        };
        Prediction: {
            /** @description The highest source rate that the placement sustains, in messages a second. */
            throughput: number | null;
            /** @description The mean time from source to sink at the observed rate. */
            latencyMs: number | null;
            /** @description What fills first as the rate grows. */
            bottleneck: {
                /**
                 * @description A task's thread, a node's cores or a node's link.
                 * @enum {string}
                 */
                kind: "task" | "node" | "link";
                /** @description The task or node. */
                id: string;
                /** @description At the observed rate; 1 when rates were estimated. */
                utilisation: number;
            } | null;
            /** @description The observed rate, in messages a second. */
            sourceRate: number | null;
            /** @description How many times the observed traffic the placement sustains. */
            headroom: number | null;
            /** @description Which snapshot the figures are for: the one with the least headroom. */
            snapshot: number;
            /** @description At the observed rate, for each node that holds a task. */
            utilisation: {
                node: string;
                /** @description The share of its free cores in use. Above 1 it cannot keep up. */
                cpu: number | null;
                /** @description The share of its link in use, in the busier direction. */
                link: number | null;
                sentMbps: number | null;
                receivedMbps: number | null;
            }[];
            /** @description Why a figure is null, and what would supply it. */
            missing: {
                /** @enum {string} */
                figure: "throughput" | "latencyMs" | "cpu" | "link";
                reason: string;
            }[];
            assumptions: string[];
            /** @description Whether the per-hop costs were fitted to observations of this job. */
            calibrated: boolean;
            /** @description Meant to hold 9 measurements in 10. Null for a figure that no observation bears on. */
            intervals: {
                throughput: {
                    low: number;
                    high: number;
                } | null;
                latencyMs: {
                    low: number;
                    high: number;
                } | null;
            };
            calibration?: components["schemas"]["Calibration"];
        };
        /** @description Per-hop costs fitted to a job's observations. */
        Calibration: {
            costs: components["schemas"]["Costs"];
            throughput: {
                /** @description How many observations bear on this figure. */
                observations: number;
                /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                spread: number;
                /** @description Of predictions made before anything was observed of their placement. */
                pastError: {
                    observations: number;
                    /** @description Of |predicted ÷ measured − 1|. */
                    median: number;
                    worst: number;
                } | null;
            };
            latency: {
                /** @description How many observations bear on this figure. */
                observations: number;
                /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                spread: number;
                /** @description Of predictions made before anything was observed of their placement. */
                pastError: {
                    observations: number;
                    /** @description Of |predicted ÷ measured − 1|. */
                    median: number;
                    worst: number;
                } | null;
            };
        };
        Costs: {
            /** @description Multiplies the CPU that was observed or declared. */
            workScale: number;
            /** @description CPU for a message that leaves its worker, both ends together. */
            workerHopCpuUs: number;
            /** @description The same for each of its bytes. */
            byteCpuNs: number;
            /** @description Further CPU when it leaves its node too. */
            nodeHopCpuUs: number;
            /** @description CPU that a worker spends on being connected to many others, whatever the rate. */
            workerCores: number;
            /** @description CPU that a task spends polling on an idle node. It falls to 0 as the node fills. */
            idleCores: number;
            /** @description The same for a worker’s sending to others, in small batches while it has time. */
            flushCores: number;
            /** @description Bytes on a link for each byte of a message. */
            linkScale: number;
            /** @description The delay of passing a message to any task. */
            handOffMs: number;
            /** @description Further delay when it leaves its worker. */
            workerHopMs: number;
            /** @description Further delay when it leaves its node. */
            nodeHopMs: number;
            /** @description Further delay when it leaves its rack. */
            rackHopMs: number;
            /** @description How long a thread that is handed a message waits for a core, on a half-busy node of one. */
            turnMs: number;
            /** @description Kingman's factor: 1 for random arrivals and service times. */
            variability: number;
        };
        Reasons: {
            summary: string;
            /** @description False when it is proved that no placement saves a tenth of `randomCost`. */
            placementMatters: boolean;
            /** @description The mean cost of sending each message to a worker chosen at random. */
            randomCost: number;
            /** @description The dearest flows that still leave a worker, dearest first. */
            cutFlows: components["schemas"]["CutFlow"][];
        };
        CutFlow: {
            /** @description A task or a whole component. */
            from: string;
            to: string;
            /** @description Its part of the plan's cost. */
            cost: number;
            /** @description The share of its messages that leave their worker. */
            cutShare: number;
            /**
             * @description What keeps its ends apart.
             * @enum {string}
             */
            cause: "rule" | "budget" | "resource" | "too-wide" | "balance" | "trade-off" | "scheduler";
            detail: string;
            /** @description Under `rule`: its position in `constraints`. */
            constraint?: number;
        };
        Warning: {
            code: string;
            detail: string;
            subjects: string[];
            /** @description For `soft-rule`: the constraint that is broken. */
            pointer?: string;
        };
        Flow: {
            /** @description A task or a whole component. */
            from: string;
            /** @description A task or a whole component. */
            to: string;
            /** @description Messages a second, in all. */
            rate: number;
            /** @description The mean size of a message. */
            bytes?: number;
            /** @description A weight for each sending task. Equal by default. */
            fromShares?: number[];
            /** @description A weight for each receiving task. Equal by default. */
            toShares?: number[];
            /**
             * @description Whether placement changes who talks to whom. Default `fixed`: it does not.
             * @enum {string}
             */
            routing?: "fixed" | "local" | "sticky";
            /** @description The block that a `sticky` sender keeps to, or several to try in turn, smallest first. Default `worker`. */
            within?: ("worker" | "node" | "rack") | ("worker" | "node" | "rack")[];
        };
        Verdict: {
            /** @enum {string} */
            action: "apply" | "keep";
            reason: string;
        };
        Move: {
            task: string;
            from: {
                node: string;
                slot: number;
            } | null;
            to: {
                node: string;
                slot: number;
            };
            forced: boolean;
        };
        /** @description What a move budget buys. `gain` is the share of the current traffic cost saved, whatever the goal, and 0 where either placement lacks tasks. */
        Gain: {
            budget: number;
            moves: number;
            workersRestarted: number;
            cost: number;
            imbalance: number;
            nodes: number;
            gain: number;
            /** @description Predicted, in messages a second. */
            throughput?: number | null;
            /** @description On a cluster with prices. */
            monthlyPrice?: number;
            /**
             * @description The verdict on this plan.
             * @enum {string}
             */
            action?: "apply" | "keep";
        };
        /** @description The prediction for the best placement found on so many workers. */
        WorkerCount: {
            workers: number;
            nodes: number;
            /** @description Null when the job has no source rate. */
            throughput: number | null;
            /** @description Null when the rates were estimated. */
            headroom: number | null;
        };
        RunRequest: {
            cluster: components["schemas"]["Cluster"] | string;
            topology?: components["schemas"]["Topology"] | string;
            /** @description With a list of snapshots, limits hold on each and cost is their mean. */
            traffic?: components["schemas"]["Snapshot"] | string | (components["schemas"]["Snapshot"] | string)[];
            constraints?: components["schemas"]["Constraint"][];
            /** @description Where tasks run now. It may be partial, and may name what is gone. */
            current?: components["schemas"]["Assignment"][];
            scheduler?: components["schemas"]["SchedulerId"];
            options?: components["schemas"]["Options"];
            /** @description Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that steered it. */
            calibration?: {
                costs: components["schemas"]["Costs"];
                throughput: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
                latency: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
            };
            /** @description A name for people. It need not be unique. */
            name?: string;
            /** @description A stable name that groups everything about one job. */
            job?: string;
        };
        Cluster: {
            nodes: components["schemas"]["Node"][];
            /** @description The cost of one message. The three never decrease. */
            distances?: {
                /** @description Between workers of one node. Default 1. */
                sameNode?: number;
                /** @description Between nodes of one rack. Default 3. */
                sameRack?: number;
                /** @description Between racks. Default 6. */
                otherRack?: number;
            };
            /** @description The price of 10⁹ bytes between racks. */
            pricePerGb?: number;
        };
        Node: {
            id: string;
            /** @description Its rack or zone. Nodes without one share a rack. */
            rack?: string;
            /** @description Worker slots, numbered from 0. Default 1. */
            slots?: number;
            /** @description May be fractional. Give it for all nodes or none. */
            cores?: number;
            memoryMb?: number;
            ghz?: number;
            /** @description The speed of its link, in each direction. */
            networkMbps?: number;
            /** @description In any one currency. Give it for all nodes or none. */
            pricePerHour?: number;
            /** @description Matched by `require` and `avoid` constraints. */
            labels?: {
                [key: string]: string;
            };
            /** @description Named capacities, such as `gpu`. A node has none of a resource that it does not list. */
            resources?: {
                [key: string]: number;
            };
            /** @description What other jobs hold. Limits and shares use what is left. */
            busy?: {
                /** @description The numbers of the slots that are taken. */
                slots?: number[];
                cores?: number;
                memoryMb?: number;
                /** @description Named resources that are taken. */
                resources?: {
                    [key: string]: number;
                };
                /** @description The CPU that others are seen to use, within their `cores` or beyond. It counts towards overload and the prediction, and is never a hard limit. */
                observedCores?: number;
                /** @description What others send over the link. Like `observedCores`, never a hard limit. */
                sentMbps?: number;
                /** @description What others receive over the link. */
                receivedMbps?: number;
            };
        };
        Topology: {
            /** @description The most workers that the job may use. Default: every free slot. */
            workers?: number;
            /** @description The most memory that the tasks of one worker may reserve. */
            workerMemoryMb?: number;
            components: components["schemas"]["Component"][];
            streams?: components["schemas"]["Stream"][];
        };
        Component: {
            id: string;
            /** @description How many tasks it has. Default: the length of `tasks`, or 1. */
            parallelism?: number;
            /** @description The ids of its tasks. Default `component:0`, `component:1` and so on. */
            tasks?: string[];
            /** @description Cores reserved by each task. */
            cpu?: number;
            /** @description Memory reserved by each task. */
            memoryMb?: number;
            /** @description Named resources reserved by each task. */
            resources?: {
                [key: string]: number;
            };
            /** @description The time that a task spends on one message. Used by the prediction. */
            serviceMs?: number;
            /** @description How much of `maxMoves` a move of one of its tasks spends. Default 1. */
            moveCost?: number;
        };
        Stream: {
            from: string;
            to: string;
            /**
             * @description Default `shuffle`.
             * @enum {string}
             */
            grouping?: "shuffle" | "localOrShuffle" | "fields" | "partialKey" | "all" | "global" | "direct" | "none" | "custom" | "forward";
            /** @description The mean size of a message, for when rates are estimated from the streams. */
            bytes?: number;
        };
        Snapshot: {
            flows?: components["schemas"]["Flow"][];
            /** @description Traffic between tasks in dense form. */
            matrix?: {
                tasks: string[];
                /** @description A row for each sender and a column for each receiver, in the order of `tasks`. */
                rates: number[][];
                /** @description The mean size of a message. */
                bytes?: number;
            };
            /** @description Observed cores per task, by task or component. A task's own entry wins. */
            cpu?: {
                [key: string]: number;
            };
            /** @description Messages a second that entered the job while this was observed. Default: what its sources send. */
            sourceRate?: number;
            /** @description The component that confirms messages to their source, if each source uses the tasks of it in its own worker. The prediction then has every ack follow its message's source. */
            localAcker?: string;
        };
        Constraint: components["schemas"]["PinConstraint"] | components["schemas"]["RequireConstraint"] | components["schemas"]["AvoidConstraint"] | components["schemas"]["TogetherConstraint"] | components["schemas"]["ApartConstraint"] | components["schemas"]["SpreadConstraint"] | components["schemas"]["MaxTasksConstraint"] | components["schemas"]["MinHeapConstraint"] | components["schemas"]["DrainConstraint"] | components["schemas"]["MaxLinkConstraint"] | components["schemas"]["FailoverConstraint"];
        /** @description The task, or every task of the component, runs on this node, and in this slot if one is given. */
        PinConstraint: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "pin";
            task?: string;
            component?: string;
            node: string;
            slot?: number;
            /** @description A soft rule may be broken, with a warning. */
            soft?: boolean;
        };
        /** @description The task or component (by default every task) runs only on nodes that match. */
        RequireConstraint: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "require";
            task?: string;
            component?: string;
            /** @description A node matches when each label has the value, or one of the values. */
            labels?: {
                [key: string]: string | string[];
            };
            /** @description A node matches when it is listed, and has the `labels` if any are given. */
            nodes?: string[];
            /** @description A soft rule may be broken, with a warning. */
            soft?: boolean;
        };
        /** @description The task or component (by default every task) runs on no node that matches. */
        AvoidConstraint: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "avoid";
            task?: string;
            component?: string;
            /** @description A node matches when each label has the value, or one of the values. */
            labels?: {
                [key: string]: string | string[];
            };
            /** @description A node matches when it is listed, and has the `labels` if any are given. */
            nodes?: string[];
            /** @description A soft rule may be broken, with a warning. */
            soft?: boolean;
        };
        /** @description All tasks of these components share one worker, node (the default) or rack. */
        TogetherConstraint: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "together";
            components: string[];
            /** @enum {string} */
            within?: "worker" | "node" | "rack";
            /** @description A soft rule may be broken, with a warning. */
            soft?: boolean;
        };
        /** @description No worker, node (the default) or rack holds tasks of two of these components. */
        ApartConstraint: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "apart";
            components: string[];
            /** @enum {string} */
            over?: "worker" | "node" | "rack";
            /** @description A soft rule may be broken, with a warning. */
            soft?: boolean;
        };
        /** @description Spreads a component over workers, nodes (the default) or racks. Without `max` and `atLeast`, no block holds more than its tasks ÷ the blocks that it could use, rounded up. */
        SpreadConstraint: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "spread";
            component: string;
            /** @enum {string} */
            over?: "worker" | "node" | "rack";
            /** @description The most of its tasks in one block. */
            max?: number;
            /** @description The fewest blocks that hold one of its tasks. */
            atLeast?: number;
            /** @description A soft rule may be broken, with a warning. */
            soft?: boolean;
        };
        /** @description No worker holds more tasks than this, counting only those of the component if one is given. */
        MaxTasksConstraint: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "maxTasks";
            perWorker: number;
            component?: string;
            /** @description A soft rule may be broken, with a warning. */
            soft?: boolean;
        };
        /** @description Where a worker's heap is the sum of its tasks' heaps, no worker gets less than this. */
        MinHeapConstraint: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "minHeap";
            /** @description The least heap of a worker that holds any task. */
            workerMb: number;
            /** @description What each task adds to its worker's heap. Default 128, as in Storm. */
            taskMb?: number;
            /** @description The same for the tasks of these components, in place of `taskMb`. */
            componentMb?: {
                [key: string]: number;
            };
            /** @description A soft rule may be broken, with a warning. */
            soft?: boolean;
        };
        /** @description No task runs on this node. */
        DrainConstraint: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "drain";
            node: string;
            /** @description A soft rule may be broken, with a warning. */
            soft?: boolean;
        };
        /** @description Caps what the node (by default every node) sends, and what it receives. Every flow needs `bytes`. */
        MaxLinkConstraint: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "maxLink";
            node?: string;
            mbps?: number;
            /** @description A fraction of `networkMbps`, in place of `mbps`. */
            utilisation?: number;
            /** @description A soft rule may be broken, with a warning. */
            soft?: boolean;
        };
        /** @description Whichever one node is lost, its tasks fit in the room left on the others. */
        FailoverConstraint: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "failover";
            /** @description A soft rule may be broken, with a warning. */
            soft?: boolean;
        };
        Assignment: {
            task: string;
            node: string;
            slot: number;
        };
        /** @enum {string} */
        SchedulerId: "auto" | "even" | "workload" | "a3" | "bss" | "aniello-offline" | "aniello-online" | "t-storm" | "r-storm" | "d-storm" | "top-storm";
        Options: {
            /**
             * @description What the plan is for: the least cost of `traffic` (the default), the highest predicted `throughput`, or the least monthly `price`. For the last two, Berth chooses how many workers to use, and balance is limited only if `imbalance` is given.
             * @enum {string}
             */
            goal?: "traffic" | "throughput" | "price";
            /** @description How far above its share a worker may be loaded. Default 0.1 under the goal `traffic`, and otherwise none; null turns the limit off. */
            imbalance?: number | null;
            /** @description Default 1. The same request and seed give the same plan. */
            seed?: number;
            /** @enum {string} */
            effort?: "fast" | "default" | "thorough";
            /**
             * @description Use as many nodes as possible (the default), or as few. Under the goals `throughput` and `price`, `spread` leaves the number to the goal, and `pack` outranks the goal.
             * @enum {string}
             */
            placement?: "spread" | "pack";
            /**
             * @description What cost counts. Default `messages`.
             * @enum {string}
             */
            objective?: "messages" | "bytes";
            /** @description The share of a node's free cores, and of its link, that observed use should stay under. Default 0.8. */
            maxUtilisation?: number;
            /** @description The most that a receiver of a `sticky` flow should get, over its share. Default 2. */
            maxSkew?: number;
            /** @description Whether `local` senders turn to farther receivers when the near ones have their share. Default true. When false, the prediction reads those flows as `sticky`. The placement and its cost stay the same. */
            spill?: boolean;
            /** @description Place what fits and list the rest in `unplaced`, in place of a refusal. */
            partial?: boolean;
            /** @description The most tasks that may leave their place in `current`. Forced moves are free; any other spends its `moveCost`. */
            maxMoves?: number;
            /** @description The most workers of `current` whose tasks may change. Forced restarts are free. */
            maxRestarts?: number;
            /** @description The change in overload or balance that the verdict takes for noise. Default 0.1. */
            slack?: number;
            /** @description The share by which a plan must improve the goal's measure (cost, throughput or price) for the verdict `apply`. Default 0.05. */
            minGain?: number;
            /** @description Move budgets at which to report the gain, in `gains`. */
            budgets?: number[];
            parameters?: components["schemas"]["SchedulerParameters"];
        };
        /** @description Settings of a published scheduler. One that the chosen scheduler lacks is refused. */
        SchedulerParameters: {
            /**
             * @description `a3`: group by the streams, or by the traffic. Default `online` when the request has traffic.
             * @enum {string}
             */
            mode?: "offline" | "online";
            /** @description `a3`, `top-storm`: the weight of speed in a node's power. Memory has the rest. */
            speedWeight?: number;
            /** @description `workload`, `bss`: the heaviest part over the mean; default 1 + `imbalance`. `aniello-online`: the same for workers (gamma); by default no limit. */
            maxLoadRatio?: number;
            /** @description `aniello-offline`, `aniello-online`: the cap on tasks in a worker, from an even split at 0 to as many as leave one for every other worker at 1 (alpha). */
            workerSlack?: number;
            /** @description `aniello-offline`, `aniello-online`: the nodes used, from the fewest at 0 to the most at 1 (beta). */
            nodeSpread?: number;
            /** @description `aniello-online`: the cap on workers on a node, scaled as `workerSlack` is (delta). */
            nodeSlack?: number;
            /** @description `aniello-offline`: the fraction of the components after which empty workers come first (epsilon). */
            emptyAfter?: number;
            /** @description `t-storm`: how many times its even share of the tasks a node may hold (gamma). */
            consolidation?: number;
            /** @description `r-storm`: the weight of CPU in a node's distance from a task. */
            cpuWeight?: number;
            /** @description `r-storm`: the weight of memory in that distance. */
            memoryWeight?: number;
            /** @description `r-storm`: the weight of the network in that distance. */
            networkWeight?: number;
            /** @description `d-storm`: the weight of a task's demand in its priority. */
            resourceWeight?: number;
            /** @description `d-storm`: the weight of a task's traffic to the open node in its priority. */
            trafficWeight?: number;
        };
        StoredObservation: {
            id: string;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            run: string;
            /** @description The source rate that was measured, in messages a second. */
            throughput: number;
            /** @description True when the job could go no faster. Default false. */
            saturated?: boolean;
            /** @description The mean at that rate. A saturated job’s is kept but not fitted. */
            latencyMs?: number;
            /** @description The CPU that the whole job used at that rate. */
            cores?: number;
            /**
             * @description The placement that it was scored against.
             * @enum {string}
             */
            ran?: "plan" | "current" | "assignments";
            predicted: components["schemas"]["Forecast"];
            /** @description The job's, once this was learned from. */
            calibration: components["schemas"]["Calibration"] | null;
        };
        /** @description What was predicted before anything was observed of this placement. */
        Forecast: {
            throughput: number | null;
            /** @description At the measured rate. */
            latencyMs: number | null;
        };
        /** @description What was measured, and under which placement. */
        Observation: {
            /** @description The source rate that was measured, in messages a second. */
            throughput: number;
            /** @description True when the job could go no faster. Default false. */
            saturated?: boolean;
            /** @description The mean at that rate. A saturated job’s is kept but not fitted. */
            latencyMs?: number;
            /** @description The CPU that the whole job used at that rate. */
            cores?: number;
            /**
             * @description Which of the run's placements was measured. Default: `current` after the verdict `keep`, else `plan`.
             * @enum {string}
             */
            ran?: "plan" | "current";
            /** @description The placement that was measured, if it was neither. */
            assignments?: components["schemas"]["Assignment"][];
        };
        Evaluation: {
            assignments: {
                node: string;
                slot: number;
                task: string;
            }[];
            /** @description Empty ones too. */
            workers: {
                node: string;
                slot: number;
                tasks: number;
                load: number;
                share: number;
            }[];
            metrics: components["schemas"]["Metrics"];
            prediction: components["schemas"]["Prediction"];
            reasons: components["schemas"]["Reasons"];
            warnings: components["schemas"]["Warning"][];
            unplaced?: {
                task: string;
                reason: string;
            }[];
            /** @description Without `traffic`: the flows estimated from the streams. */
            estimatedFlows?: components["schemas"]["Flow"][];
            currentMetrics?: components["schemas"]["Metrics"];
            currentPrediction?: components["schemas"]["Prediction"];
            verdict?: components["schemas"]["Verdict"];
            /** @description With `current`: the moves, in the order in which to make them. */
            moves?: components["schemas"]["Move"][];
            /** @description Whether that order never overfills a node. */
            moveOrder?: {
                safe: boolean;
                /**
                 * @description `impossible` is proved; after `none-found` a safe order may exist.
                 * @enum {string}
                 */
                status: "safe" | "impossible" | "none-found";
                detail: string;
            };
            gains?: components["schemas"]["Gain"][];
            /** @description Under the goal `throughput`: each count that was tried. */
            workerCounts?: components["schemas"]["WorkerCount"][];
            /** @description Whether the placement keeps every hard limit. */
            valid: boolean;
            violations: components["schemas"]["Violation"][];
        };
        /** @description A hard limit that a placement breaks. */
        Violation: {
            code: string;
            detail: string;
            subjects: string[];
            /** @description The part of the request that sets the limit. */
            pointer: string;
        };
        NewEvaluation: {
            cluster: components["schemas"]["Cluster"] | string;
            topology?: components["schemas"]["Topology"] | string;
            /** @description With a list of snapshots, limits hold on each and cost is their mean. */
            traffic?: components["schemas"]["Snapshot"] | string | (components["schemas"]["Snapshot"] | string)[];
            constraints?: components["schemas"]["Constraint"][];
            /** @description Where tasks run now. It may be partial, and may name what is gone. */
            current?: components["schemas"]["Assignment"][];
            scheduler?: components["schemas"]["SchedulerId"];
            options?: components["schemas"]["Options"];
            /** @description Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that steered it. */
            calibration?: {
                costs: components["schemas"]["Costs"];
                throughput: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
                latency: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
            };
            /** @description A name for people. It need not be unique. */
            name?: string;
            /** @description A stable name that groups everything about one job. */
            job?: string;
            /** @description The placement to measure. */
            assignments: components["schemas"]["Assignment"][];
        };
        Comparison: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                rows: number;
                /** @description How many schedulers gave no plan. */
                failed: number;
                /** @description The rows that rank first. */
                best: string[];
            };
            /** @description The version of the engine that planned it. */
            engine: string;
            /** @description The stored inputs that the request named. */
            inputs: {
                cluster?: string;
                topology?: string;
                traffic?: string[];
            };
            /** @description Best first, by the order of preference. A lower cost never outranks a predicted throughput that is over 5% higher. */
            rows: components["schemas"]["ComparisonRow"][];
        };
        ComparisonRow: {
            /**
             * @description `current` is the placement in the request.
             * @enum {string}
             */
            scheduler: "auto" | "even" | "workload" | "a3" | "bss" | "aniello-offline" | "aniello-online" | "t-storm" | "r-storm" | "d-storm" | "top-storm" | "current";
            /** @enum {string} */
            status: "succeeded" | "failed";
            /** @description From 1. Rows that tie share a rank, and one that failed has none. */
            rank: number | null;
            /** @description `metrics.imbalance` on a common footing: under `spread`, a worker that the row leaves unused has its share too. */
            imbalance: number | null;
            /** @description Whether `imbalance` is within the balance limit or, when no row is, within `slack` of the best balanced row. */
            balanced: boolean | null;
            metrics: components["schemas"]["Metrics"] & (Record<string, never> | null);
            /** @description How many tasks it leaves without a slot. */
            unplaced: number | null;
            /** @description Predicted, in messages a second. */
            throughput: number | null;
            /** @description Predicted. */
            latencyMs: number | null;
            /** @description The time in the scheduler. Null for `current`, and when the clock stood still, as it does on Workers. */
            planningMs: number | null;
            warnings: components["schemas"]["Warning"][];
            /** @description Only `current` can have any. */
            violations: components["schemas"]["Violation"][];
            /** @description Why the scheduler gave no plan. */
            error: {
                kind: string;
                errors: {
                    pointer: string;
                    detail: string;
                }[];
            } | null;
        };
        NewComparison: {
            cluster: components["schemas"]["Cluster"] | string;
            topology?: components["schemas"]["Topology"] | string;
            /** @description With a list of snapshots, limits hold on each and cost is their mean. */
            traffic?: components["schemas"]["Snapshot"] | string | (components["schemas"]["Snapshot"] | string)[];
            constraints?: components["schemas"]["Constraint"][];
            /** @description Where tasks run now. It may be partial, and may name what is gone. */
            current?: components["schemas"]["Assignment"][];
            options?: components["schemas"]["Options"];
            /** @description Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that steered it. */
            calibration?: {
                costs: components["schemas"]["Costs"];
                throughput: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
                latency: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
            };
            /** @description The schedulers to run. Default: all of them. */
            schedulers?: components["schemas"]["SchedulerId"][];
            /** @description A name for people. It need not be unique. */
            name?: string;
            /** @description A stable name that groups everything about one job. */
            job?: string;
        };
        ComparisonItem: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                rows: number;
                /** @description How many schedulers gave no plan. */
                failed: number;
                /** @description The rows that rank first. */
                best: string[];
            };
        };
        StoredAdvice: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                /** @enum {string} */
                action: "apply" | "keep";
                bottleneck: string | null;
                tasks: number;
                workers: number;
            };
            /** @description The version of the engine that gave it. */
            engine: string;
            /** @description The stored inputs that the request named. */
            inputs: {
                cluster?: string;
                topology?: string;
                traffic?: string[];
            };
            /** @description Null when nothing measured points to one. */
            bottleneck: {
                component: string;
                /**
                 * @description It is saturated; or its queue is full; or nothing is, and it would saturate first.
                 * @enum {string}
                 */
                cause: "busy" | "queue" | "projected";
                detail: string;
            } | null;
            verdict: components["schemas"]["Verdict"];
            /** @description What the job is sized for, over all sources. */
            targetRate: number;
            /** @description The source rate at which the first task saturates now. */
            capacityBefore: number | null;
            /** @description The same after resizing. */
            capacity: number | null;
            /** @description In the order of the topology. */
            components: components["schemas"]["ComponentAdvice"][];
            needs: {
                tasks: number;
                /** @description With slot-sharing groups, these are Flink slots. */
                workers: number;
                /** @description The fewest whose slots and resources add up. Null without `cluster`. */
                nodes: number | null;
                /** @description How many of those the cluster lacks, each like the cluster's largest. */
                nodesToAdd: number | null;
            };
            /** @description The resized job, as planned. */
            topology: {
                /** @description The most workers that the job may use. Default: every free slot. */
                workers?: number;
                /** @description The most memory that the tasks of one worker may reserve. */
                workerMemoryMb?: number;
                components: components["schemas"]["Component"][];
                streams?: components["schemas"]["Stream"][];
            };
            /** @description Its traffic at the target rate. */
            traffic: {
                flows?: components["schemas"]["Flow"][];
                /** @description Traffic between tasks in dense form. */
                matrix?: {
                    tasks: string[];
                    /** @description A row for each sender and a column for each receiver, in the order of `tasks`. */
                    rates: number[][];
                    /** @description The mean size of a message. */
                    bytes?: number;
                };
                /** @description Observed cores per task, by task or component. A task's own entry wins. */
                cpu?: {
                    [key: string]: number;
                };
                /** @description Messages a second that entered the job while this was observed. Default: what its sources send. */
                sourceRate?: number;
                /** @description The component that confirms messages to their source, if each source uses the tasks of it in its own worker. The prediction then has every ack follow its message's source. */
                localAcker?: string;
            };
            /** @description Null without `cluster`, or with a `no-plan` warning that says why. */
            plan: {
                assignments: {
                    node: string;
                    slot: number;
                    task: string;
                }[];
                /** @description Empty ones too. */
                workers: {
                    node: string;
                    slot: number;
                    tasks: number;
                    load: number;
                    share: number;
                }[];
                metrics: components["schemas"]["Metrics"];
                prediction: components["schemas"]["Prediction"];
                reasons: components["schemas"]["Reasons"];
                warnings: components["schemas"]["Warning"][];
                unplaced?: {
                    task: string;
                    reason: string;
                }[];
                /** @description Without `traffic`: the flows estimated from the streams. */
                estimatedFlows?: components["schemas"]["Flow"][];
                currentMetrics?: components["schemas"]["Metrics"];
                currentPrediction?: components["schemas"]["Prediction"];
                verdict?: components["schemas"]["Verdict"];
                /** @description With `current`: the moves, in the order in which to make them. */
                moves?: components["schemas"]["Move"][];
                /** @description Whether that order never overfills a node. */
                moveOrder?: {
                    safe: boolean;
                    /**
                     * @description `impossible` is proved; after `none-found` a safe order may exist.
                     * @enum {string}
                     */
                    status: "safe" | "impossible" | "none-found";
                    detail: string;
                };
                gains?: components["schemas"]["Gain"][];
                /** @description Under the goal `throughput`: each count that was tried. */
                workerCounts?: components["schemas"]["WorkerCount"][];
            } | null;
            warnings: components["schemas"]["Warning"][];
        };
        ComponentAdvice: {
            id: string;
            currentParallelism: number;
            /** @description What it should have. */
            parallelism: number;
            /** @description Messages a second that reach it when the sources emit their targets. */
            targetRate: number;
            /** @description The capacity that it needs, with headroom and catching up. */
            requiredRate: number;
            /** @description What one task processes when always busy. Null if not measured. */
            taskRate: number | null;
            /** @description Of its busiest task at the target rate, if nothing changes. */
            utilisationBefore: number | null;
            /** @description The same after resizing. Above 1, it cannot keep up. */
            utilisation: number | null;
            hotKeyShare: number;
            /**
             * @description What keeps it from reaching `requiredRate`.
             * @enum {string|null}
             */
            limitedBy: "hot-key" | "broadcast" | "global" | "partitions" | "key-groups" | "max-parallelism" | null;
            reason: string;
        };
        NewAdvice: {
            topology: components["schemas"]["Topology"] | string;
            /** @description One entry for each component. */
            load: components["schemas"]["ComponentLoad"][];
            /** @description Messages received a second on a stream, where known. By default a receiver's rate is shared out. */
            streamRates?: {
                from: string;
                to: string;
                rate: number;
            }[];
            /** @description Messages a second that the sources should emit in all. Default: what is arriving for them now. */
            targetRate?: number;
            sizing?: components["schemas"]["Sizing"];
            cluster?: components["schemas"]["Cluster"] | string;
            constraints?: components["schemas"]["Constraint"][];
            /** @description Where tasks run now. It may be partial, and may name what is gone. */
            current?: components["schemas"]["Assignment"][];
            scheduler?: components["schemas"]["SchedulerId"];
            options?: components["schemas"]["Options"];
            /** @description A name for people. It need not be unique. */
            name?: string;
            /** @description A stable name that groups everything about one job. */
            job?: string;
        };
        /** @description What was measured of one component, and what limits its parallelism. */
        ComponentLoad: {
            /** @description A component of the topology. */
            id: string;
            /** @description Messages processed (by a source: emitted) a second, in all or task by task. */
            rate: number | number[];
            /** @description Messages emitted a second. Used only to tell apart a receiver's several inputs. Default `rate`. */
            outRate?: number;
            /** @description The share of time spent working, not idle or blocked: the mean, or task by task. Without it the component keeps its parallelism. */
            busy?: number | number[];
            /** @description The share of time spent blocked by a full receiver. */
            backPressured?: number | number[];
            /** @description Messages in a task's input queue: the mean, or task by task. */
            queue?: number | number[];
            /** @description The size of one task's input queue. */
            queueCapacity?: number;
            /** @description Observed cores per task. */
            cpu?: number;
            /** @description True makes it a source although streams lead to it, as Storm's acks do to a spout. */
            source?: boolean;
            /** @description A source only: the rate that it should emit. */
            targetRate?: number;
            /** @description A source only: messages waiting outside the job, such as consumer lag. */
            backlog?: number;
            /** @description A source only: how fast its backlog grows, in messages a second. */
            backlogGrowth?: number;
            /** @description A source only: the partitions that its tasks share. */
            partitions?: number;
            /** @description The key groups that its tasks share: Flink's maximum parallelism. */
            keyGroups?: number;
            /** @description The share of its load on one key. Default: inferred from its skew. */
            hotKeyShare?: number;
            minParallelism?: number;
            maxParallelism?: number;
            /** @description Components of one group share slots, as in Flink. The plan then places the group's slots, one to a worker. */
            slotSharingGroup?: string;
        };
        Sizing: {
            /** @description How busy the busiest task should be. Default 0.7. */
            utilisation?: number;
            /** @description The verdict is `keep` while every component is within this of `utilisation`. Default 0.2. */
            boundary?: number;
            /** @description The time allowed for working off backlogs. Default 1800; 0 ignores them and the restart. */
            catchUpSeconds?: number;
            /** @description How long a rescale stops the job, as a backlog builds. Default 300. */
            restartSeconds?: number;
            /**
             * @description Round up to a divisor of the key groups or partitions (the default), or take the fewest tasks.
             * @enum {string}
             */
            align?: "divisors" | "fewest";
            /** @description Default true. */
            scaleDown?: boolean;
            /** @description Default: what gives the highest predicted throughput, if the nodes have `cores`. Otherwise as many as now if the topology has `workers`, or else 4. */
            tasksPerWorker?: number;
        };
        AdviceItem: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                /** @enum {string} */
                action: "apply" | "keep";
                bottleneck: string | null;
                tasks: number;
                workers: number;
            };
        };
        StoredTimetable: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                policy: components["schemas"]["TimetablePolicy"];
                jobs: number;
                turns: number;
                makespanSeconds: number;
            };
            /** @description The version of the engine that made it. */
            engine: string;
            policy: components["schemas"]["TimetablePolicy"];
            /** @description The rules that were followed. `auto` chooses them. */
            strategy: {
                /** @enum {string} */
                order: "arrival" | "priority" | "shortest";
                /** @description Null if no job is ever preempted. */
                quantumSeconds: number | null;
                /** @description No job starts ahead of one that has waited this much longer. */
                overtakeSeconds: number;
                detail: string;
            };
            /** @description Who runs where and when, in order of `start`. */
            turns: components["schemas"]["Turn"][];
            /** @description In the order of the request. */
            jobs: components["schemas"]["JobOutcome"][];
            leases: components["schemas"]["Lease"][];
            metrics: components["schemas"]["TimetableMetrics"];
            /** @description Under `auto`: what the other policies give. One whose timetable would be too large is left out. */
            baselines?: {
                fifo?: components["schemas"]["TimetableMetrics"];
                smeras?: components["schemas"]["TimetableMetrics"];
            };
            warnings: components["schemas"]["Warning"][];
        };
        /**
         * @description `smeras` is round robin by priority, with ageing. `fifo` runs each job to its end in order of arrival. `auto` weighs each switch against its cost, and is never worse than either on `weightedTurnaroundSeconds`.
         * @enum {string}
         */
        TimetablePolicy: "auto" | "smeras" | "fifo";
        /** @description One stay of one job on its slots. No time in it is past the horizon. */
        Turn: {
            job: string;
            places: {
                worker: string;
                slots: number[];
            }[];
            /**
             * @description Start the job afresh, resume it from its snapshot, or leave it be: it holds its slots at `now`.
             * @enum {string}
             */
            begins: "start" | "resume" | "continue";
            /** @description When it joined the buffer, from which it ages. Its wait may begin at another time. */
            queuedAt: number;
            /** @description It takes its slots, and starts or restores. */
            start: number;
            /** @description It begins to process. */
            runFrom: number;
            /** @description It stops processing. If it is preempted, its snapshot begins. */
            runUntil: number;
            /** @description Its slots are free again. */
            end: number;
            /** @description Messages processed in this turn. */
            processed: number;
            /** @enum {string} */
            outcome: "finished" | "preempted" | "horizon";
        };
        JobOutcome: {
            id: string;
            /** @description Its arrival, or `now` if that is later. */
            from?: number;
            /** @description Its finish, or else the horizon. */
            until?: number;
            /** @description Null if it is not finished at the horizon. */
            finish: number | null;
            /** @description From its arrival to its finish. */
            turnaroundSeconds: number | null;
            /** @description Its time without slots between `from` and `until`. */
            waitingSeconds: number;
            longestWaitSeconds: number;
            preemptions: number;
            /** @description Time spent on snapshots and restores. */
            checkpointSeconds: number;
            processed: number;
            /** @description Messages left at the horizon. */
            backlog: number;
            worstBacklog: number;
            /** @description The greatest age of a waiting message. Null without a stream. */
            worstLagSeconds: number | null;
            /** @description Null without a deadline, or if the horizon leaves it open. */
            deadlineMet: boolean | null;
        };
        /** @description A stretch for which an elastic worker is held. The last ends with the timetable. */
        Lease: {
            worker: string;
            requestedAt: number;
            readyAt: number;
            releasedAt: number;
        };
        TimetableMetrics: {
            /** @description From the first arrival, or `now` if later, to the end of the timetable. */
            makespanSeconds: number;
            /** @description The share of the slot time on offer that is spent processing messages. */
            utilisation: number;
            /** @description The share for which a job holds the slot, switching and idling included. */
            occupancy: number;
            /** @description The slot time on offer. An elastic worker counts only while it is leased. */
            slotSeconds: number;
            /** @description The mean turnaround, weighted by priority. An unbounded stream counts with its worst lag, and a job that the horizon cuts off as if it ran alone from then on. */
            weightedTurnaroundSeconds: number;
            /** @description Over the jobs that finish. */
            meanTurnaroundSeconds: number | null;
            meanWaitingSeconds: number;
            preemptions: number;
            checkpointSeconds: number;
            missedDeadlines: number;
        };
        NewTimetable: {
            workers: components["schemas"]["TimetableWorker"][];
            /** @description When replanning, leave out the finished ones. */
            jobs: components["schemas"]["TimetableJob"][];
            /**
             * @description Default `auto`.
             * @enum {string}
             */
            policy?: "auto" | "smeras" | "fifo";
            /** @description How long a job runs before it may have to give way. Default 60. */
            quantumSeconds?: number;
            /** @description The wait that raises a priority by 1. Default: 10 quanta. */
            ageingSeconds?: number;
            /** @description In its own orders, `auto` starts no job ahead of one that has waited this much longer. Default: 1,000 quanta. */
            patienceSeconds?: number;
            /** @description Needed when a job has `stateMb` and no `snapshotSeconds`. */
            snapshotMbPerSecond?: number;
            /** @description Needed when a job has `stateMb` and no `restoreSeconds`. */
            restoreMbPerSecond?: number;
            /** @description What every start or resume takes, apart from state. Default 0. */
            startSeconds?: number;
            /** @description What every stop takes, apart from state. Default 0. */
            stopSeconds?: number;
            /** @description Where the timetable begins. All times are seconds on this clock. Default 0. */
            now?: number;
            /** @description How far past `now` to plan. Needed when a stream is unbounded. */
            horizonSeconds?: number;
            /** @description A name for people. It need not be unique. */
            name?: string;
            /** @description A stable name that groups everything about one job. */
            job?: string;
        };
        /** @description A machine whose slots jobs share over time: a Flink TaskManager. */
        TimetableWorker: {
            id: string;
            /** @description Numbered from 0. Default 1. */
            slots?: number;
            /** @description Makes it a worker that is added when a job would otherwise wait, and released when idle. */
            elastic?: {
                /** @description From asking for it until it can run a job. Default 0. */
                startSeconds?: number;
                /** @description How long it stays empty before it is released. Default 0. */
                idleSeconds?: number;
                /** @description It is up at `now`. So is any worker that holds a job. */
                up?: boolean;
            };
        };
        TimetableJob: {
            id: string;
            /** @description Higher goes first, and weighs more. Default 1. */
            priority?: number;
            /** @description When it is submitted. Default `now`. */
            arrival?: number;
            /** @description Messages waiting at its arrival, or at `now` if that is later. Default 0. */
            backlog?: number;
            /** @description Messages that arrive each second, whether it runs or not. Default 0. */
            streamRate?: number;
            /** @description When its stream ends. Without it, a job with a `streamRate` is unbounded. */
            streamEnd?: number;
            /** @description Messages that it can process in a second, on all of its slots together. */
            processingRate: number;
            /** @description Slots that it needs at once. Default 1. */
            slots?: number;
            /** @description The size of its state. Default 0. */
            stateMb?: number;
            /** @description The measured time of a whole stop, in place of the estimate. */
            snapshotSeconds?: number;
            /** @description The measured time of a whole resume, in place of the estimate. */
            restoreSeconds?: number;
            /** @description When it should be finished. */
            deadline?: number;
            state?: components["schemas"]["JobState"];
        };
        /** @description What a job that has already started is doing at `now`. */
        JobState: components["schemas"]["RunningJobState"] | components["schemas"]["SavingJobState"] | components["schemas"]["SuspendedJobState"];
        RunningJobState: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            status: "running";
            /** @description Its turn's `runFrom`, from which the quantum counts; after `now` if it is still restoring. Default `now`. */
            since?: number;
            /** @description The slots that it holds. Default: any free ones. */
            places?: {
                worker: string;
                slots: number[];
            }[];
        };
        SavingJobState: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            status: "saving";
            /** @description When its snapshot will be done. Default: a whole snapshot from `now`. */
            until?: number;
            /** @description The slots that it holds. Default: any free ones. */
            places?: {
                worker: string;
                slots: number[];
            }[];
        };
        SuspendedJobState: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            status: "suspended";
            /** @description When it went back into the buffer, from which it ages. Default `now`. */
            since?: number;
        };
        TimetableItem: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                policy: components["schemas"]["TimetablePolicy"];
                jobs: number;
                turns: number;
                makespanSeconds: number;
            };
        };
        Batch: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            /** @description Counts its runs. Both are 0 until it is planned. */
            summary: {
                succeeded: number;
                failed: number;
            };
            /**
             * @description `succeeded` once it is planned, even if some jobs did not fit.
             * @enum {string}
             */
            status: "queued" | "running" | "succeeded" | "failed" | "cancelled";
            /** @description From 0 to 1. */
            progress: number;
            /** @description Why a queued batch failed as a whole. */
            error: components["schemas"]["Problem"] | null;
            /** @description In the order of `jobs`. Empty until it is planned. */
            runIds: string[];
            /** @description The `name` of each job, or else its `job`. */
            names?: (string | null)[];
            totals?: components["schemas"]["BatchTotals"];
            load?: components["schemas"]["NodeLoad"][];
            /** @description Carried out one after another, these never hand out what is still held. */
            order?: components["schemas"]["BatchStep"][];
            /** @description Every job, those that gain most by replanning first. */
            ranking?: components["schemas"]["JobGain"][];
            /** @description Null when no load and capacity are known. */
            growth?: components["schemas"]["Growth"] | null;
            /** @description What losing each rack would do. Empty for a cluster of one rack. */
            racks?: components["schemas"]["RackLoss"][];
            whatIf?: components["schemas"]["WhatIfAnswer"];
            /** @description In the order of `jobs`. */
            runs: components["schemas"]["Run"][];
        };
        /** @description The cluster as it would be if every verdict were followed. */
        BatchTotals: {
            /** @description Those that hold a task, or that `busy` says others use. */
            nodes: number;
            /** @description How many fewer that is than now, or than the cluster has if no job runs yet. */
            nodesFreed: number;
            /** @description The nodes that are in use now and can go. */
            freed: components["schemas"]["FreedNode"][];
            /** @description Every node that is left empty, whether or not it is now. */
            unused: string[];
            /** @description A lower bound on `nodes` without overload, if only the jobs that pack move. Null when none can. */
            fewestNodes: number | null;
            /** @description The same for `monthlyPrice`, under the goal `price`. */
            lowestPrice: number | null;
            /** @description Of the nodes in use and the bytes between racks. Null without prices. */
            monthlyPrice: number | null;
            /** @description The same with every job at `current`. */
            monthlyPriceBefore: number | null;
            moves: number;
            workersRestarted: number;
            utilisation: {
                node: string;
                /** @description All jobs' observed CPU, as a share of its cores. Null without `cores`. */
                cpu: number | null;
                /** @description The same for its link, in the busier direction. */
                link: number | null;
                workers: number;
            }[];
            warnings: components["schemas"]["Warning"][];
        };
        FreedNode: {
            node: string;
            /** @description Its own workers, and those that take their tasks in or make room for them. */
            restarts: number;
            /** @description Those that have such a worker. */
            jobs: number[];
            /** @description Its price. Null without prices. */
            monthlySaving: number | null;
        };
        /** @description What each job takes of a node. */
        NodeLoad: {
            node: string;
            rack: string | null;
            slots: number;
            cores: number | null;
            /** @description From its `busy`. */
            outside: {
                workers: number;
                /** @description Observed CPU. */
                cores: number;
            };
            /** @description With every job at `current`. */
            before: {
                workers: number;
                /** @description Observed CPU. */
                cores: number;
                /** @description A position in `jobs`. */
                job: number;
            }[];
            /** @description With every verdict followed. */
            after: {
                workers: number;
                /** @description Observed CPU. */
                cores: number;
                /** @description A position in `jobs`. */
                job: number;
            }[];
        };
        BatchStep: {
            /** @description A position in `jobs`. */
            job: number;
            /**
             * @description `stop`: stop the tasks that its plan moves. Its `apply` comes later.
             * @enum {string}
             */
            action: "apply" | "stop";
        };
        JobGain: {
            /** @description A position in `jobs`. */
            job: number;
            /**
             * @description The verdict; `place` for a job without `current`.
             * @enum {string}
             */
            action: "apply" | "keep" | "place" | "failed";
            /** @description Predicted, with every job at `current`. */
            throughputBefore: number | null;
            /** @description Predicted, with every verdict followed. */
            throughput: number | null;
            /** @description The share gained. A job that stays gains when others leave. */
            throughputGain: number | null;
            /** @description Its share of the nodes that go, less that of those that come on, and its bytes. */
            monthlySaving: number | null;
            /** @description The share of its traffic cost that it saves. */
            costGain: number | null;
            moves: number;
            workersRestarted: number;
        };
        Growth: {
            /** @description How many times their load all jobs together sustain. Below 1, they do not keep up. */
            factor: number;
            /** @description The job with the most load on what fills first. */
            job: number;
            /** @enum {string} */
            resource: "cpu" | "link" | "task";
            /** @description The node, or the task whose thread fills. */
            id: string;
        };
        RackLoss: {
            rack: string;
            /** @description Whether its tasks find room on the other racks, and everything then keeps up. */
            survives: boolean;
            /** @enum {string} */
            status: "fits" | "overloaded" | "saturated" | "no-room";
            /** @description Whether it survives only while nodes in `totals.freed` can still be used. */
            needsFreedNodes: boolean;
            /** @description Those that would have to move. */
            tasks: number;
            /** @description Those for which no room was found. */
            jobs: number[];
            detail: string;
        };
        WhatIfAnswer: {
            /** @description The first job that does not fit, or else the first that cannot keep up. Null when all is well. */
            givesWay: {
                /** @description A position in `jobs`. */
                job: number;
                /** @description `cpu`, `link`, `task`, `slots`, `memoryMb`, a named resource, or `constraints`. */
                resource: string;
                detail: string;
                /** @description The node or task, if one is to blame. */
                id: string | null;
            } | null;
            /** @description The jobs that would not fit, in the order of planning. */
            unplaced: {
                /** @description A position in `jobs`. */
                job: number;
                /** @description `cpu`, `link`, `task`, `slots`, `memoryMb`, a named resource, or `constraints`. */
                resource: string;
                detail: string;
                /** @description Those that are left without a place. */
                tasks: number;
            }[];
        };
        BatchRequest: {
            /** @description Needed unless `clusterName` is given, whose nodes it then replaces. */
            cluster?: components["schemas"]["Cluster"] | string;
            /** @description Adds the stored jobs of this cluster, after any in `jobs`. They are not changed. */
            clusterName?: string;
            /** @description Needed unless `clusterName` is given. */
            jobs?: components["schemas"]["BatchJob"][];
            /** @description Defaults for each job. Budgets reach only the jobs that have `current`. */
            options?: {
                /**
                 * @description What the plan is for: the least cost of `traffic` (the default), the highest predicted `throughput`, or the least monthly `price`. For the last two, Berth chooses how many workers to use, and balance is limited only if `imbalance` is given.
                 * @enum {string}
                 */
                goal?: "traffic" | "throughput" | "price";
                /** @description How far above its share a worker may be loaded. Default 0.1 under the goal `traffic`, and otherwise none; null turns the limit off. */
                imbalance?: number | null;
                /** @description Default 1. The same request and seed give the same plan. */
                seed?: number;
                /** @enum {string} */
                effort?: "fast" | "default" | "thorough";
                /**
                 * @description Use as many nodes as possible (the default), or as few. Under the goals `throughput` and `price`, `spread` leaves the number to the goal, and `pack` outranks the goal.
                 * @enum {string}
                 */
                placement?: "spread" | "pack";
                /**
                 * @description What cost counts. Default `messages`.
                 * @enum {string}
                 */
                objective?: "messages" | "bytes";
                /** @description The share of a node's free cores, and of its link, that observed use should stay under. Default 0.8. */
                maxUtilisation?: number;
                /** @description The most that a receiver of a `sticky` flow should get, over its share. Default 2. */
                maxSkew?: number;
                /** @description Whether `local` senders turn to farther receivers when the near ones have their share. Default true. When false, the prediction reads those flows as `sticky`. The placement and its cost stay the same. */
                spill?: boolean;
                /** @description Place what fits and list the rest in `unplaced`, in place of a refusal. */
                partial?: boolean;
                /** @description The most tasks that may leave their place in `current`. Forced moves are free; any other spends its `moveCost`. */
                maxMoves?: number;
                /** @description The most workers of `current` whose tasks may change. Forced restarts are free. */
                maxRestarts?: number;
                /** @description The change in overload or balance that the verdict takes for noise. Default 0.1. */
                slack?: number;
                /** @description The share by which a plan must improve the goal's measure (cost, throughput or price) for the verdict `apply`. Default 0.05. */
                minGain?: number;
                /** @description Move budgets at which to report the gain, in `gains`. */
                budgets?: number[];
                parameters?: components["schemas"]["SchedulerParameters"];
            };
            whatIf?: components["schemas"]["WhatIf"];
            /** @description A name for people. It need not be unique. */
            name?: string;
        };
        BatchJob: {
            topology?: components["schemas"]["Topology"] | string;
            /** @description With a list of snapshots, limits hold on each and cost is their mean. */
            traffic?: components["schemas"]["Snapshot"] | string | (components["schemas"]["Snapshot"] | string)[];
            constraints?: components["schemas"]["Constraint"][];
            /** @description Where tasks run now. It may be partial, and may name what is gone. */
            current?: components["schemas"]["Assignment"][];
            scheduler?: components["schemas"]["SchedulerId"];
            options?: components["schemas"]["Options"];
            /** @description Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that steered it. */
            calibration?: {
                costs: components["schemas"]["Costs"];
                throughput: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
                latency: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
            };
            /** @description A name for people. It need not be unique. */
            name?: string;
            /** @description A stable name that groups everything about one job. */
            job?: string;
            /** @description Higher is planned first, and equal ones in order. Default 0. */
            priority?: number;
        };
        /** @description Changes to suppose before planning. */
        WhatIf: {
            /** @description Multiplies the jobs' traffic and observed CPU. */
            load?: number;
            /** @description Taken out of the cluster. */
            lose?: {
                racks?: string[];
                nodes?: string[];
            };
        };
        BatchItem: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            /** @description Counts its runs. Both are 0 until it is planned. */
            summary: {
                succeeded: number;
                failed: number;
            };
        };
        StoredBatch: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            /** @description Counts its runs. Both are 0 until it is planned. */
            summary: {
                succeeded: number;
                failed: number;
            };
            /**
             * @description `succeeded` once it is planned, even if some jobs did not fit.
             * @enum {string}
             */
            status: "queued" | "running" | "succeeded" | "failed" | "cancelled";
            /** @description From 0 to 1. */
            progress: number;
            /** @description Why a queued batch failed as a whole. */
            error: components["schemas"]["Problem"] | null;
            /** @description In the order of `jobs`. Empty until it is planned. */
            runIds: string[];
            /** @description The `name` of each job, or else its `job`. */
            names?: (string | null)[];
            totals?: components["schemas"]["BatchTotals"];
            load?: components["schemas"]["NodeLoad"][];
            /** @description Carried out one after another, these never hand out what is still held. */
            order?: components["schemas"]["BatchStep"][];
            /** @description Every job, those that gain most by replanning first. */
            ranking?: components["schemas"]["JobGain"][];
            /** @description Null when no load and capacity are known. */
            growth?: components["schemas"]["Growth"] | null;
            /** @description What losing each rack would do. Empty for a cluster of one rack. */
            racks?: components["schemas"]["RackLoss"][];
            whatIf?: components["schemas"]["WhatIfAnswer"];
        };
        NewCluster: {
            nodes: components["schemas"]["Node"][];
            /** @description The cost of one message. The three never decrease. */
            distances?: {
                /** @description Between workers of one node. Default 1. */
                sameNode?: number;
                /** @description Between nodes of one rack. Default 3. */
                sameRack?: number;
                /** @description Between racks. Default 6. */
                otherRack?: number;
            };
            /** @description The price of 10⁹ bytes between racks. */
            pricePerGb?: number;
            /** @description A name for people. It need not be unique. */
            name?: string;
            /** @description A stable name that groups everything about one job. */
            job?: string;
        };
        ClusterItem: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                nodes: number;
                racks: number;
                slots: number;
            };
        };
        StoredCluster: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                nodes: number;
                racks: number;
                slots: number;
            };
            nodes: components["schemas"]["Node"][];
            /** @description The cost of one message. The three never decrease. */
            distances?: {
                /** @description Between workers of one node. Default 1. */
                sameNode?: number;
                /** @description Between nodes of one rack. Default 3. */
                sameRack?: number;
                /** @description Between racks. Default 6. */
                otherRack?: number;
            };
            /** @description The price of 10⁹ bytes between racks. */
            pricePerGb?: number;
        };
        NewTopology: {
            /** @description The most workers that the job may use. Default: every free slot. */
            workers?: number;
            /** @description The most memory that the tasks of one worker may reserve. */
            workerMemoryMb?: number;
            components: components["schemas"]["Component"][];
            streams?: components["schemas"]["Stream"][];
            /** @description A name for people. It need not be unique. */
            name?: string;
            /** @description A stable name that groups everything about one job. */
            job?: string;
        };
        TopologyItem: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                components: number;
                tasks: number;
                streams: number;
            };
        };
        StoredTopology: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                components: number;
                tasks: number;
                streams: number;
            };
            /** @description The most workers that the job may use. Default: every free slot. */
            workers?: number;
            /** @description The most memory that the tasks of one worker may reserve. */
            workerMemoryMb?: number;
            components: components["schemas"]["Component"][];
            streams?: components["schemas"]["Stream"][];
        };
        NewSnapshot: {
            flows?: components["schemas"]["Flow"][];
            /** @description Traffic between tasks in dense form. */
            matrix?: {
                tasks: string[];
                /** @description A row for each sender and a column for each receiver, in the order of `tasks`. */
                rates: number[][];
                /** @description The mean size of a message. */
                bytes?: number;
            };
            /** @description Observed cores per task, by task or component. A task's own entry wins. */
            cpu?: {
                [key: string]: number;
            };
            /** @description Messages a second that entered the job while this was observed. Default: what its sources send. */
            sourceRate?: number;
            /** @description The component that confirms messages to their source, if each source uses the tasks of it in its own worker. The prediction then has every ack follow its message's source. */
            localAcker?: string;
            /** @description A name for people. It need not be unique. */
            name?: string;
            /** @description A stable name that groups everything about one job. */
            job?: string;
        };
        SnapshotItem: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                flows: number;
                /** @description Messages a second, over all flows. */
                rate: number;
            };
        };
        StoredSnapshot: {
            id: string;
            name: string | null;
            job: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key that made it. */
            createdBy: string | null;
            summary: {
                flows: number;
                /** @description Messages a second, over all flows. */
                rate: number;
            };
            flows?: components["schemas"]["Flow"][];
            /** @description Traffic between tasks in dense form. */
            matrix?: {
                tasks: string[];
                /** @description A row for each sender and a column for each receiver, in the order of `tasks`. */
                rates: number[][];
                /** @description The mean size of a message. */
                bytes?: number;
            };
            /** @description Observed cores per task, by task or component. A task's own entry wins. */
            cpu?: {
                [key: string]: number;
            };
            /** @description Messages a second that entered the job while this was observed. Default: what its sources send. */
            sourceRate?: number;
            /** @description The component that confirms messages to their source, if each source uses the tasks of it in its own worker. The prediction then has every ack follow its message's source. */
            localAcker?: string;
        };
        JobUpdate: {
            /** @description The name in its path. */
            id: string;
            name: string | null;
            clusterName: string | null;
            /** Format: date-time */
            createdAt: string;
            createdBy: string | null;
            status: components["schemas"]["JobStatus"];
            /** @description Of the last decision. */
            reason: string;
            /**
             * Format: date-time
             * @description The time of the last decision.
             */
            at: string;
            /**
             * Format: date-time
             * @description The `at` of the last PUT.
             */
            describedAt: string;
            version: number;
            /** @description 0 until one is applied. */
            appliedVersion: number;
            /** Format: date-time */
            appliedAt: string | null;
            /** @description Under `advise`: the run that Berth would apply. */
            advice: string | null;
            tasks: number;
            /** @description Those that the assignment uses. */
            workers: number;
            /** @description Those that the assignment uses. */
            nodes: number;
            latest: components["schemas"]["JobPoint"] | null;
            /** @description What this write set off, oldest first. */
            events: components["schemas"]["JobEvent"][];
            /** @description Why a late or repeated write changed nothing. */
            ignored: string | null;
        };
        /**
         * @description `pending`: the assignment is not yet confirmed. `trial`: it is being measured. `blocked`: the job needs a repair and has none.
         * @enum {string}
         */
        JobStatus: "steady" | "no-traffic" | "pending" | "trial" | "blocked" | "paused" | "advising";
        /** @description How the applied placement fared under one snapshot. */
        JobPoint: {
            /** Format: date-time */
            at: string;
            /** @description The version that was applied. */
            version: number;
            /** @description Messages a second, over all flows. */
            rate: number;
            cost: number | null;
            imbalance: number | null;
            headroom: number | null;
            /** @description The most that the placement should sustain. */
            predictedThroughput: number | null;
            measuredThroughput: number | null;
            measuredLatencyMs: number | null;
        };
        JobEvent: {
            /** @description Counts the job's events from 1. */
            sequence: number;
            /** Format: date-time */
            at: string;
            action: components["schemas"]["JobAction"];
            cause?: components["schemas"]["WaitCause"];
            reason: string;
            /** @description The version that it is about. */
            version: number;
            run: string | null;
            moves?: number;
            workersRestarted?: number;
        };
        JobRequest: {
            cluster: components["schemas"]["Cluster"] | string;
            topology: components["schemas"]["Topology"] | string;
            constraints?: components["schemas"]["Constraint"][];
            scheduler?: components["schemas"]["SchedulerId"];
            options?: components["schemas"]["Options"];
            /** @description Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that steered it. */
            calibration?: {
                costs: components["schemas"]["Costs"];
                throughput: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
                latency: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
            };
            /** @description Left out, the policy in force stays. `{}` restores the defaults. */
            policy?: {
                /**
                 * @description Default `apply`. Under `advise` Berth never changes the assignment, and says what it would do.
                 * @enum {string}
                 */
                mode?: "apply" | "advise";
                /**
                 * Format: date-time
                 * @description Until then, Berth makes only repairs.
                 */
                pausedUntil?: string;
                /** @description The least time from one placement to the next. Default 600. */
                cooldownSeconds?: number;
                /** @description How long a gain, or a shift in traffic, must last. Default 300. */
                confirmSeconds?: number;
                /** @description How often Berth plans anew while traffic is steady. Default 600. */
                reviewSeconds?: number;
                /** @description In any 24 hours. Repairs and rollbacks are free. Default 12. */
                maxChangesPerDay?: number;
                /** @description The most tasks that one change may move. Repairs and rollbacks are free. */
                maxMoves?: number;
                /** @description The most workers that one change may restart, likewise. */
                maxRestarts?: number;
                /** @description How much work a worker loses when it restarts. Default 30. */
                restartSeconds?: number;
                /** @description How soon a gain must make up for that. Default 3600. */
                paybackSeconds?: number;
                /**
                 * @description Under `replan`, the default, a repair also makes any change that is due. The others spare the tasks that still run, or their workers too.
                 * @enum {string}
                 */
                repair?: "replan" | "fewest-moves" | "fewest-restarts";
                /** @description How long a new placement gets to warm up unmeasured. Default 60. */
                settleSeconds?: number;
                /** @description How long it is then measured before it is judged. Default 120. */
                trialSeconds?: number;
                /** @description The share of its throughput that a change may lose. Default 0.1. */
                tolerance?: number;
                /** @description How much of the workers' reports makes one snapshot. Default 60. */
                windowSeconds?: number;
            };
            /** @description The same for all jobs that share a cluster. */
            clusterName?: string;
            /** @description Other names that reports use for tasks. Several may stand for one task. */
            aliases?: {
                [key: string]: string;
            };
            /** @description A name for people, which its runs get. */
            name?: string;
            /** @description Where tasks run, if that is not the last placement that was applied. */
            current?: components["schemas"]["Assignment"][];
            /**
             * Format: date-time
             * @description When it happened. Default: now. A job's decisions depend on these times alone.
             */
            at?: string;
        };
        JobTraffic: {
            traffic: components["schemas"]["Snapshot"] | string;
            /** @description How long it was observed for, up to `at`. Default 60. */
            seconds?: number;
            measured?: components["schemas"]["Measurement"];
            /**
             * Format: date-time
             * @description When it happened. Default: now. A job's decisions depend on these times alone.
             */
            at?: string;
        };
        /** @description How the job ran. Without it, Berth cannot roll a bad change back. */
        Measurement: {
            /** @description The source rate that was measured, in messages a second. */
            throughput: number;
            /** @description True when the job could go no faster. Default false. */
            saturated?: boolean;
            /** @description The mean at that rate. A saturated job’s is kept but not fitted. */
            latencyMs?: number;
            /** @description The CPU that the whole job used at that rate. */
            cores?: number;
        };
        /** @description Where tasks should run now. */
        JobAssignment: {
            /** @description Rises when the placement changes, and only then. 0 before the first. */
            version: number;
            action: components["schemas"]["JobAction"];
            assignments: components["schemas"]["TaskPlace"][];
            /** @description From the placement that was applied before it, in the order in which to make them. */
            moves: components["schemas"]["Move"][];
            reason: string;
            /** @description The run that planned it. Null for a placement that `current` gave. */
            run: string | null;
        };
        TaskPlace: {
            task: string;
            node: string;
            slot: number;
        };
        JobApplied: {
            version: number;
            /**
             * Format: date-time
             * @description When it happened. Default: now. A job's decisions depend on these times alone.
             */
            at?: string;
        };
        JobRejected: {
            version: number;
            /**
             * Format: date-time
             * @description When it happened. Default: now. A job's decisions depend on these times alone.
             */
            at?: string;
            /** @description Why it could not be carried out, for the history. */
            reason?: string;
        };
        JobItem: {
            /** @description The name in its path. */
            id: string;
            name: string | null;
            clusterName: string | null;
            /** Format: date-time */
            createdAt: string;
            createdBy: string | null;
            status: components["schemas"]["JobStatus"];
            /** @description Of the last decision. */
            reason: string;
            /**
             * Format: date-time
             * @description The time of the last decision.
             */
            at: string;
            /**
             * Format: date-time
             * @description The `at` of the last PUT.
             */
            describedAt: string;
            version: number;
            /** @description 0 until one is applied. */
            appliedVersion: number;
            /** Format: date-time */
            appliedAt: string | null;
            /** @description Under `advise`: the run that Berth would apply. */
            advice: string | null;
            tasks: number;
            /** @description Those that the assignment uses. */
            workers: number;
            /** @description Those that the assignment uses. */
            nodes: number;
            latest: components["schemas"]["JobPoint"] | null;
        };
        Job: {
            /** @description The name in its path. */
            id: string;
            name: string | null;
            clusterName: string | null;
            /** Format: date-time */
            createdAt: string;
            createdBy: string | null;
            status: components["schemas"]["JobStatus"];
            /** @description Of the last decision. */
            reason: string;
            /**
             * Format: date-time
             * @description The time of the last decision.
             */
            at: string;
            /**
             * Format: date-time
             * @description The `at` of the last PUT.
             */
            describedAt: string;
            version: number;
            /** @description 0 until one is applied. */
            appliedVersion: number;
            /** Format: date-time */
            appliedAt: string | null;
            /** @description Under `advise`: the run that Berth would apply. */
            advice: string | null;
            tasks: number;
            /** @description Those that the assignment uses. */
            workers: number;
            /** @description Those that the assignment uses. */
            nodes: number;
            latest: components["schemas"]["JobPoint"] | null;
            description: components["schemas"]["JobDescription"];
        };
        JobDescription: {
            cluster: components["schemas"]["Cluster"];
            topology: components["schemas"]["Topology"];
            constraints?: components["schemas"]["Constraint"][];
            scheduler?: components["schemas"]["SchedulerId"];
            options?: components["schemas"]["Options"];
            /** @description Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that steered it. */
            calibration?: {
                costs: components["schemas"]["Costs"];
                throughput: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
                latency: {
                    /** @description How many observations bear on this figure. */
                    observations: number;
                    /** @description The interval runs from the figure ÷ spread to the figure × spread. */
                    spread: number;
                    /** @description Of predictions made before anything was observed of their placement. */
                    pastError: {
                        observations: number;
                        /** @description Of |predicted ÷ measured − 1|. */
                        median: number;
                        worst: number;
                    } | null;
                };
            };
            /** @description Left out, the policy in force stays. `{}` restores the defaults. */
            policy?: {
                /**
                 * @description Default `apply`. Under `advise` Berth never changes the assignment, and says what it would do.
                 * @enum {string}
                 */
                mode?: "apply" | "advise";
                /**
                 * Format: date-time
                 * @description Until then, Berth makes only repairs.
                 */
                pausedUntil?: string;
                /** @description The least time from one placement to the next. Default 600. */
                cooldownSeconds?: number;
                /** @description How long a gain, or a shift in traffic, must last. Default 300. */
                confirmSeconds?: number;
                /** @description How often Berth plans anew while traffic is steady. Default 600. */
                reviewSeconds?: number;
                /** @description In any 24 hours. Repairs and rollbacks are free. Default 12. */
                maxChangesPerDay?: number;
                /** @description The most tasks that one change may move. Repairs and rollbacks are free. */
                maxMoves?: number;
                /** @description The most workers that one change may restart, likewise. */
                maxRestarts?: number;
                /** @description How much work a worker loses when it restarts. Default 30. */
                restartSeconds?: number;
                /** @description How soon a gain must make up for that. Default 3600. */
                paybackSeconds?: number;
                /**
                 * @description Under `replan`, the default, a repair also makes any change that is due. The others spare the tasks that still run, or their workers too.
                 * @enum {string}
                 */
                repair?: "replan" | "fewest-moves" | "fewest-restarts";
                /** @description How long a new placement gets to warm up unmeasured. Default 60. */
                settleSeconds?: number;
                /** @description How long it is then measured before it is judged. Default 120. */
                trialSeconds?: number;
                /** @description The share of its throughput that a change may lose. Default 0.1. */
                tolerance?: number;
                /** @description How much of the workers' reports makes one snapshot. Default 60. */
                windowSeconds?: number;
            };
            /** @description The same for all jobs that share a cluster. */
            clusterName?: string;
            /** @description Other names that reports use for tasks. Several may stand for one task. */
            aliases?: {
                [key: string]: string;
            };
        };
        JobSeries: {
            /** @description Oldest first. */
            points: components["schemas"]["JobPoint"][];
            /** @description The events that were no decision to wait, oldest first. */
            changes: components["schemas"]["JobEvent"][];
        };
        /** @description What one worker counted in one interval. Counts are not cumulative. */
        Report: {
            /** @description Any name for the process. */
            worker: string;
            /** @description How long it counted for. */
            seconds: number;
            /** @description When it stopped, in milliseconds since 1970. Default: when the report arrives. */
            end?: number;
            /**
             * Format: date-time
             * @description In place of `end`, as RFC 3339. It may be any time, so that a recording can be replayed.
             */
            at?: string;
            /** @description Every task of the worker, idle ones too. */
            tasks: {
                task: string;
                /** @description A receiver may repeat, once for each stream. */
                sent?: {
                    to: string;
                    messages: number;
                    /** @description The mean size of a message. */
                    bytes?: number;
                    /**
                     * @description How the stream chooses its receiver. Default `fixed`.
                     * @enum {string}
                     */
                    routing?: "fixed" | "local" | "sticky";
                    /** @description The block that a `sticky` sender keeps to, or several to try in turn, smallest first. Default `worker`. */
                    within?: ("worker" | "node" | "rack") | ("worker" | "node" | "rack")[];
                    /** @description True when a `fixed` stream is known to treat all receivers alike. */
                    uniform?: boolean;
                }[];
                cpuSeconds?: number;
                /** @description For a source: the messages that it brought into the job. */
                sourceMessages?: number;
                /** @description For a source: how many messages were timed to the end of their processing, and their mean. */
                latency?: {
                    messages: number;
                    meanMs: number;
                };
                /** @description For a source that keeps its acks in its worker: the snapshot's `localAcker`. */
                localAcker?: string;
            }[];
            /** @description Of the whole process. What its tasks do not account for is shared out. */
            cpuSeconds?: number;
        };
        JobSnapshot: {
            /** @description Null when no task of the topology reported in the window. */
            snapshot: {
                flows?: components["schemas"]["Flow"][];
                /** @description Traffic between tasks in dense form. */
                matrix?: {
                    tasks: string[];
                    /** @description A row for each sender and a column for each receiver, in the order of `tasks`. */
                    rates: number[][];
                    /** @description The mean size of a message. */
                    bytes?: number;
                };
                /** @description Observed cores per task, by task or component. A task's own entry wins. */
                cpu?: {
                    [key: string]: number;
                };
                /** @description Messages a second that entered the job while this was observed. Default: what its sources send. */
                sourceRate?: number;
                /** @description The component that confirms messages to their source, if each source uses the tasks of it in its own worker. The prediction then has every ack follow its message's source. */
                localAcker?: string;
            } | null;
            /** @description Why `snapshot` is null. */
            reason?: string;
            coverage: components["schemas"]["Coverage"];
            /** @description Messages a second that entered the job. Null when no source said. */
            sourceRate: number | null;
            latencyMs: number | null;
            /** @description The CPU that the whole job used. */
            cores: number | null;
            /** @description The stored snapshot's, to give as a run's `traffic`. */
            id: string | null;
        };
        Coverage: {
            /** @description From the start of the first report in the window to the end of the last. */
            seconds: number;
            /** @description 0 when the window is empty. */
            reports: number;
            /** @description Those that reported. */
            workers: string[];
            /** @description The share of the topology's tasks that reported, from 0 to 1. */
            tasks: number;
            /** @description The share of `seconds` that the mean task covers, from 0 to 1. */
            time: number;
            /** @description The first 100. They are taken to behave like their component. */
            missingTasks: string[];
            /** @description The first 100 that the topology lacks. Their counts are left out. */
            unknownTasks: string[];
        };
        MergeRequest: {
            /** @description Names the tasks of each component, in the order that shares will follow. */
            topology: {
                /** @description The most workers that the job may use. Default: every free slot. */
                workers?: number;
                /** @description The most memory that the tasks of one worker may reserve. */
                workerMemoryMb?: number;
                components: components["schemas"]["Component"][];
                streams?: components["schemas"]["Stream"][];
            };
            /** @description Other names that reports use for tasks. Several may stand for one task. */
            aliases?: {
                [key: string]: string;
            };
            /** @description Only reports that lie wholly within it count. Default 60, and then one of over 30 s need only end in it. */
            windowSeconds?: number;
            /** @description The end of the window. Default: now. */
            until?: number;
        };
        CreatedKey: {
            id: string;
            name: string;
            tenant: string;
            scopes: components["schemas"]["Scope"][];
            /** Format: date-time */
            createdAt: string;
            createdBy: string | null;
            /** Format: date-time */
            revokedAt: string | null;
            /** @description Shown this once: Berth keeps only its hash. Null in a replayed answer. */
            secret: string | null;
        };
        /**
         * @description `read` gets and lists. `report` sends measurements. `write` does both, and plans, stores and deletes. `admin` does all of that, and manages the tenant's keys and webhooks.
         * @enum {string}
         */
        Scope: "read" | "report" | "write" | "admin";
        NewKey: {
            /** @description Who or what will use it. */
            name: string;
            scopes: components["schemas"]["Scope"][];
        };
        Key: {
            id: string;
            name: string;
            tenant: string;
            scopes: components["schemas"]["Scope"][];
            /** Format: date-time */
            createdAt: string;
            createdBy: string | null;
            /** Format: date-time */
            revokedAt: string | null;
        };
        CallerInfo: {
            tenant: string;
            scopes: components["schemas"]["Scope"][];
            /** @description Null where Berth serves without keys. */
            key: components["schemas"]["Key"] | null;
        };
        Change: {
            id: string;
            /** @description The id of the operation, such as `createRun`. */
            action: string;
            /** @description The id of what was made, changed or deleted. */
            subject: string;
            /** Format: date-time */
            createdAt: string;
            /** @description The id of the API key. Null without keys, and for `berth keys`. */
            createdBy: string | null;
        };
        CreatedWebhook: {
            id: string;
            url: string;
            job: string | null;
            /** @description Empty once its target has answered 410, which disables it. */
            events: components["schemas"]["WebhookTopic"][];
            /** Format: date-time */
            createdAt: string;
            createdBy: string | null;
            /** @description Signs each delivery, as Standard Webhooks lays out. Shown only in this answer. */
            secret: string;
        };
        /**
         * @description A queued run has ended; Berth has given a job a new assignment; or, under `advise`, it would have.
         * @enum {string}
         */
        WebhookTopic: "run.ended" | "job.changed" | "job.advised";
        NewWebhook: {
            /** @description An http or https address, on a host that the operator allows. */
            url: string;
            /** @description Only the runs and decisions of this job. Default: all of the tenant’s. */
            job?: string;
            /** @description What to be told of. Default: `run.ended`. */
            events?: components["schemas"]["WebhookTopic"][];
        };
        Webhook: {
            id: string;
            url: string;
            job: string | null;
            /** @description Empty once its target has answered 410, which disables it. */
            events: components["schemas"]["WebhookTopic"][];
            /** Format: date-time */
            createdAt: string;
            createdBy: string | null;
        };
        Delivery: {
            webhook: string;
            /** @enum {string} */
            status: "pending" | "delivered" | "failed";
            attempts: number;
            /** Format: date-time */
            nextAttemptAt: string | null;
            /** @description The status that the target answered, or why it gave none. */
            lastResult: string | null;
        };
        SchedulerList: {
            items: components["schemas"]["SchedulerInfo"][];
        };
        SchedulerInfo: {
            id: components["schemas"]["SchedulerId"];
            name: string;
            summary: string;
            /** @description Where it was published. Null for Berth's own. */
            citation: string | null;
            /** @description The seven aspects on which stream schedulers are commonly compared. */
            aspects: {
                /** @description Its own rule weighs nodes' CPU or memory. */
                resourceAware: boolean;
                /** @description It reads observed traffic. */
                trafficAware: boolean;
                /** @description It plans from what is measured while the job runs. */
                dynamic: boolean;
                /** @description It tells strong nodes from weak ones. */
                heterogeneous: boolean;
                /** @description As published, it decides by itself when to plan again. */
                selfAdaptive: boolean;
                /** @description It reads the job's streams. */
                topologyAware: boolean;
                /** @description It tells near nodes from far ones. */
                networkAware: boolean;
            };
            parameters: {
                /** @description Its key in `options.parameters`. */
                name: string;
                description: string;
                /** @description Null when it depends on the request. */
                default: string | number | null;
            }[];
            /** @description What it cannot honour. A request that has one of these is refused. */
            unsupported: {
                /** @description Keys of `options`. `placement` stands for the value `pack`, and `goal` for any but `traffic`. */
                options: string[];
                /** @description Types of constraint. */
                constraints: string[];
            };
        };
        ServiceLimits: {
            /** @description A request body, both as sent and after gzip. Stored inputs that it names count too. */
            bodyBytes: number;
            /** @description All bodies and unread answers that one process or isolate holds. A tenant's may take about half. */
            bytesInHand: number;
            /** @description How deep arrays and objects may nest. */
            nesting: number;
            tasks: number;
            flows: number;
            nodes: number;
            /** @description The memory that one computation may need. */
            memoryMb: number;
            /** @description The time that one computation may take. */
            seconds: number;
            /** @description A run with more tasks plus flows than this is queued, even if not asked to be. Null: none is. */
            inlineSize: number | null;
            /** @description A tenant's unfinished runs, and its requests that wait for a planning thread. */
            queueDepth: number;
            /** @description A tenant's registered jobs. */
            jobs: number;
            /** @description For each API key. Null: no limit. */
            requestsPerMinute: number | null;
        };
    };
    responses: {
        /** @description The body or a header cannot be read. */
        Unreadable: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description A valid API key is needed. */
        Unauthenticated: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The key lacks the scope, or a request without a key came from another site. */
        Forbidden: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Nothing of the caller's has this id. */
        NotFound: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The path does not take this method. */
        MethodNotAllowed: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The state of the resource forbids this, or the idempotency key is in use. */
        Conflict: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The request is past a size limit. */
        TooLarge: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The content type or encoding is not supported. */
        UnsupportedMediaType: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The request is invalid, or cannot be met. `errors` says where and why. */
        Unprocessable: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Past the request rate, the queue depth or the bytes in hand. `Retry-After` says when to try again. */
        TooManyRequests: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description A fault of Berth's. */
        Internal: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The database is full, busy or out of reach. Nothing was changed. */
        Unavailable: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
    };
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listRuns: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Only those with this text in their name or job. The letters A to Z match in either case. */
                search?: string;
                /** @description Only those with this name. */
                name?: string;
                /** @description Only those of this job. */
                job?: string;
                /** @description Only those made at or after this time. */
                since?: string;
                /** @description Only those made before this time. */
                before?: string;
                status?: components["schemas"]["RunStatus"];
                scheduler?: components["schemas"]["SchedulerId"];
                /** @description Only the runs of this batch. */
                batch?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of runs, without their plans. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["RunItem"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createRun: {
        parameters: {
            query?: never;
            header?: {
                /** @description `respond-async` queues the run. With `wait=SECONDS` too, it is a 201 if it ends by then. */
                Prefer?: string;
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "job": "word-count",
                 *       "cluster": {
                 *         "nodes": [
                 *           {
                 *             "id": "a",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           },
                 *           {
                 *             "id": "b",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           }
                 *         ]
                 *       },
                 *       "topology": {
                 *         "workers": 2,
                 *         "components": [
                 *           {
                 *             "id": "spout",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "split",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "count",
                 *             "parallelism": 2
                 *           }
                 *         ],
                 *         "streams": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split",
                 *             "grouping": "shuffle"
                 *           },
                 *           {
                 *             "from": "split",
                 *             "to": "count",
                 *             "grouping": "fields"
                 *           }
                 *         ]
                 *       },
                 *       "traffic": {
                 *         "flows": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split",
                 *             "rate": 1000,
                 *             "bytes": 200,
                 *             "routing": "local"
                 *           },
                 *           {
                 *             "from": "split",
                 *             "to": "count",
                 *             "rate": 8000,
                 *             "bytes": 20
                 *           }
                 *         ],
                 *         "cpu": {
                 *           "spout": 0.1,
                 *           "split": 0.4,
                 *           "count": 0.3
                 *         }
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["RunRequest"];
            };
        };
        responses: {
            /** @description The run, with its plan. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description The run is queued. `Location` says where to follow it. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getRun: {
        parameters: {
            query?: {
                /** @description Seconds to hold the answer back until the run has ended. */
                wait?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The run. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteRun: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is deleted, and stopped if it was being planned. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getPlan: {
        parameters: {
            query?: {
                /** @description It wins over `Accept`. Default `json`. */
                format?: "json" | "csv" | "dot" | "metis" | "rankfile";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The plan. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Plan"];
                    "text/csv": string;
                    "text/vnd.graphviz": string;
                    "text/x-metis-partition": string;
                    "text/x-rankfile": string;
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getRunRequest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The request, with every input inline. It can be sent again. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunRequest"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    cancelRun: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The run is cancelled, now or from before. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listObservations: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of observations. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["StoredObservation"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createObservation: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "throughput": 12000,
                 *       "latencyMs": 6.5,
                 *       "cores": 3.1
                 *     }
                 */
                "application/json": components["schemas"]["Observation"];
            };
        };
        responses: {
            /** @description It is stored, with what had been predicted. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredObservation"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getCalibration: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description `calibration` is null until an observation has taught something. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        calibration: components["schemas"]["Calibration"] | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteObservations: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Predictions for the job use the default costs again. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    evaluatePlacement: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "cluster": {
                 *         "nodes": [
                 *           {
                 *             "id": "a",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           },
                 *           {
                 *             "id": "b",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           }
                 *         ]
                 *       },
                 *       "topology": {
                 *         "workers": 2,
                 *         "components": [
                 *           {
                 *             "id": "spout",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "split",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "count",
                 *             "parallelism": 2
                 *           }
                 *         ],
                 *         "streams": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split",
                 *             "grouping": "shuffle"
                 *           },
                 *           {
                 *             "from": "split",
                 *             "to": "count",
                 *             "grouping": "fields"
                 *           }
                 *         ]
                 *       },
                 *       "traffic": {
                 *         "flows": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split",
                 *             "rate": 1000,
                 *             "bytes": 200,
                 *             "routing": "local"
                 *           },
                 *           {
                 *             "from": "split",
                 *             "to": "count",
                 *             "rate": 8000,
                 *             "bytes": 20
                 *           }
                 *         ],
                 *         "cpu": {
                 *           "spout": 0.1,
                 *           "split": 0.4,
                 *           "count": 0.3
                 *         }
                 *       },
                 *       "assignments": [
                 *         {
                 *           "task": "spout:0",
                 *           "node": "a",
                 *           "slot": 0
                 *         },
                 *         {
                 *           "task": "spout:1",
                 *           "node": "a",
                 *           "slot": 0
                 *         },
                 *         {
                 *           "task": "split:0",
                 *           "node": "a",
                 *           "slot": 0
                 *         },
                 *         {
                 *           "task": "split:1",
                 *           "node": "b",
                 *           "slot": 0
                 *         },
                 *         {
                 *           "task": "count:0",
                 *           "node": "b",
                 *           "slot": 0
                 *         },
                 *         {
                 *           "task": "count:1",
                 *           "node": "b",
                 *           "slot": 0
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["NewEvaluation"];
            };
        };
        responses: {
            /** @description Its metrics, its prediction, and the limits that it breaks. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Evaluation"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    evaluateRoundRobin: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "cluster": {
                 *         "nodes": [
                 *           {
                 *             "id": "a",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           },
                 *           {
                 *             "id": "b",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           }
                 *         ]
                 *       },
                 *       "topology": {
                 *         "workers": 2,
                 *         "components": [
                 *           {
                 *             "id": "spout",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "split",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "count",
                 *             "parallelism": 2
                 *           }
                 *         ],
                 *         "streams": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split",
                 *             "grouping": "shuffle"
                 *           },
                 *           {
                 *             "from": "split",
                 *             "to": "count",
                 *             "grouping": "fields"
                 *           }
                 *         ]
                 *       },
                 *       "traffic": {
                 *         "flows": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split",
                 *             "rate": 1000,
                 *             "bytes": 200,
                 *             "routing": "local"
                 *           },
                 *           {
                 *             "from": "split",
                 *             "to": "count",
                 *             "rate": 8000,
                 *             "bytes": 20
                 *           }
                 *         ],
                 *         "cpu": {
                 *           "spout": 0.1,
                 *           "split": 0.4,
                 *           "count": 0.3
                 *         }
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["RunRequest"];
            };
        };
        responses: {
            /** @description The placement, with its metrics and its prediction. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Evaluation"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getRunRoundRobin: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The placement, with its metrics and its prediction. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Evaluation"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            413: components["responses"]["TooLarge"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listComparisons: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Only those with this text in their name or job. The letters A to Z match in either case. */
                search?: string;
                /** @description Only those with this name. */
                name?: string;
                /** @description Only those of this job. */
                job?: string;
                /** @description Only those made at or after this time. */
                since?: string;
                /** @description Only those made before this time. */
                before?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of comparisons, without their content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["ComparisonItem"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createComparison: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "cluster": {
                 *         "nodes": [
                 *           {
                 *             "id": "a",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           },
                 *           {
                 *             "id": "b",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           }
                 *         ]
                 *       },
                 *       "topology": {
                 *         "workers": 2,
                 *         "components": [
                 *           {
                 *             "id": "spout",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "split",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "count",
                 *             "parallelism": 2
                 *           }
                 *         ],
                 *         "streams": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split",
                 *             "grouping": "shuffle"
                 *           },
                 *           {
                 *             "from": "split",
                 *             "to": "count",
                 *             "grouping": "fields"
                 *           }
                 *         ]
                 *       },
                 *       "traffic": {
                 *         "flows": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split",
                 *             "rate": 1000,
                 *             "bytes": 200,
                 *             "routing": "local"
                 *           },
                 *           {
                 *             "from": "split",
                 *             "to": "count",
                 *             "rate": 8000,
                 *             "bytes": 20
                 *           }
                 *         ],
                 *         "cpu": {
                 *           "spout": 0.1,
                 *           "split": 0.4,
                 *           "count": 0.3
                 *         }
                 *       },
                 *       "current": [
                 *         {
                 *           "task": "spout:0",
                 *           "node": "a",
                 *           "slot": 0
                 *         },
                 *         {
                 *           "task": "spout:1",
                 *           "node": "a",
                 *           "slot": 0
                 *         },
                 *         {
                 *           "task": "split:0",
                 *           "node": "a",
                 *           "slot": 0
                 *         },
                 *         {
                 *           "task": "split:1",
                 *           "node": "b",
                 *           "slot": 0
                 *         },
                 *         {
                 *           "task": "count:0",
                 *           "node": "b",
                 *           "slot": 0
                 *         },
                 *         {
                 *           "task": "count:1",
                 *           "node": "b",
                 *           "slot": 0
                 *         }
                 *       ],
                 *       "schedulers": [
                 *         "auto",
                 *         "even",
                 *         "bss"
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["NewComparison"];
            };
        };
        responses: {
            /** @description The ranked table, which is stored. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Comparison"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getComparison: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The comparison. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Comparison"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteComparison: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is deleted. No run is changed by that. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getComparisonRequest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The request, with every input inline. It can be sent again. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewComparison"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listAdvice: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Only those with this text in their name or job. The letters A to Z match in either case. */
                search?: string;
                /** @description Only those with this name. */
                name?: string;
                /** @description Only those of this job. */
                job?: string;
                /** @description Only those made at or after this time. */
                since?: string;
                /** @description Only those made before this time. */
                before?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of advice, without their content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["AdviceItem"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createAdvice: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "targetRate": 3000,
                 *       "topology": {
                 *         "components": [
                 *           {
                 *             "id": "spout",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "split",
                 *             "parallelism": 2
                 *           }
                 *         ],
                 *         "streams": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split"
                 *           }
                 *         ]
                 *       },
                 *       "load": [
                 *         {
                 *           "id": "spout",
                 *           "rate": 1000,
                 *           "busy": 0.15,
                 *           "backPressured": 0.7
                 *         },
                 *         {
                 *           "id": "split",
                 *           "rate": 1000,
                 *           "busy": 0.98
                 *         }
                 *       ],
                 *       "cluster": {
                 *         "nodes": [
                 *           {
                 *             "id": "a",
                 *             "slots": 4
                 *           }
                 *         ]
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["NewAdvice"];
            };
        };
        responses: {
            /** @description The advice, which is stored. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredAdvice"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getAdvice: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The advice. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredAdvice"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteAdvice: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is deleted. No run is changed by that. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listTimetables: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Only those with this text in their name or job. The letters A to Z match in either case. */
                search?: string;
                /** @description Only those with this name. */
                name?: string;
                /** @description Only those of this job. */
                job?: string;
                /** @description Only those made at or after this time. */
                since?: string;
                /** @description Only those made before this time. */
                before?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of timetables, without their content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["TimetableItem"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createTimetable: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "workers": [
                 *         {
                 *           "id": "tm1",
                 *           "slots": 4
                 *         }
                 *       ],
                 *       "jobs": [
                 *         {
                 *           "id": "backfill",
                 *           "backlog": 6000000,
                 *           "processingRate": 10000,
                 *           "slots": 4,
                 *           "stateMb": 400
                 *         },
                 *         {
                 *           "id": "fraud",
                 *           "priority": 5,
                 *           "arrival": 20,
                 *           "backlog": 200000,
                 *           "processingRate": 5000,
                 *           "slots": 2
                 *         }
                 *       ],
                 *       "snapshotMbPerSecond": 100,
                 *       "restoreMbPerSecond": 200
                 *     }
                 */
                "application/json": components["schemas"]["NewTimetable"];
            };
        };
        responses: {
            /** @description The timetable, which is stored. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredTimetable"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getTimetable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The timetable. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredTimetable"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteTimetable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is deleted. No run is changed by that. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listBatches: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Only those with this text in their name or job. The letters A to Z match in either case. */
                search?: string;
                /** @description Only those with this name. */
                name?: string;
                /** @description Only those of this job. */
                job?: string;
                /** @description Only those made at or after this time. */
                since?: string;
                /** @description Only those made before this time. */
                before?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of batches, without their content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["BatchItem"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createBatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description `respond-async` queues the batch. With `wait=SECONDS` too, it is a 201 if it is planned by then. */
                Prefer?: string;
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "cluster": {
                 *         "nodes": [
                 *           {
                 *             "id": "a",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           },
                 *           {
                 *             "id": "b",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           }
                 *         ]
                 *       },
                 *       "jobs": [
                 *         {
                 *           "name": "reports",
                 *           "topology": {
                 *             "workers": 2,
                 *             "components": [
                 *               {
                 *                 "id": "spout",
                 *                 "parallelism": 2
                 *               },
                 *               {
                 *                 "id": "split",
                 *                 "parallelism": 2
                 *               },
                 *               {
                 *                 "id": "count",
                 *                 "parallelism": 2
                 *               }
                 *             ],
                 *             "streams": [
                 *               {
                 *                 "from": "spout",
                 *                 "to": "split",
                 *                 "grouping": "shuffle"
                 *               },
                 *               {
                 *                 "from": "split",
                 *                 "to": "count",
                 *                 "grouping": "fields"
                 *               }
                 *             ]
                 *           }
                 *         },
                 *         {
                 *           "name": "alerts",
                 *           "topology": {
                 *             "workers": 2,
                 *             "components": [
                 *               {
                 *                 "id": "spout",
                 *                 "parallelism": 2
                 *               },
                 *               {
                 *                 "id": "split",
                 *                 "parallelism": 2
                 *               },
                 *               {
                 *                 "id": "count",
                 *                 "parallelism": 2
                 *               }
                 *             ],
                 *             "streams": [
                 *               {
                 *                 "from": "spout",
                 *                 "to": "split",
                 *                 "grouping": "shuffle"
                 *               },
                 *               {
                 *                 "from": "split",
                 *                 "to": "count",
                 *                 "grouping": "fields"
                 *               }
                 *             ]
                 *           },
                 *           "traffic": {
                 *             "flows": [
                 *               {
                 *                 "from": "spout",
                 *                 "to": "split",
                 *                 "rate": 1000,
                 *                 "bytes": 200,
                 *                 "routing": "local"
                 *               },
                 *               {
                 *                 "from": "split",
                 *                 "to": "count",
                 *                 "rate": 8000,
                 *                 "bytes": 20
                 *               }
                 *             ],
                 *             "cpu": {
                 *               "spout": 0.1,
                 *               "split": 0.4,
                 *               "count": 0.3
                 *             }
                 *           },
                 *           "priority": 1
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["BatchRequest"];
            };
        };
        responses: {
            /** @description The batch, with its runs. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
            /** @description The batch is queued, and has no runs yet. `Location` says where to follow it. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getBatch: {
        parameters: {
            query?: {
                /** @description Seconds to hold the answer back until the run has ended. */
                wait?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The batch. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredBatch"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteBatch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is deleted, and stopped if it was being planned. No run is changed by that. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getBatchRequest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The request, with every input inline. It can be sent again. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BatchRequest"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    cancelBatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The batch is cancelled, now or from before. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredBatch"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listClusters: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Only those with this text in their name or job. The letters A to Z match in either case. */
                search?: string;
                /** @description Only those with this name. */
                name?: string;
                /** @description Only those of this job. */
                job?: string;
                /** @description Only those made at or after this time. */
                since?: string;
                /** @description Only those made before this time. */
                before?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of clusters, without their content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["ClusterItem"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createCluster: {
        parameters: {
            query?: {
                /** @description The file's format. `auto` tells it from the content. */
                format?: "auto" | "json" | "yaml" | "csv" | "storm-ui" | "hostfile";
                /** @description The file's character encoding, such as shift_jis or windows-1251. Default: Unicode, or else Windows-1252. */
                encoding?: string;
                /** @description The decimal mark of a table, where a number such as 1,234 could be read both ways. */
                decimal?: "point" | "comma";
                /** @description Treat as free what the file shows to be in use. */
                ignoreUsed?: boolean;
                /** @description A name for people. It need not be unique. */
                name?: string;
                /** @description A stable name that groups everything about one job. */
                job?: string;
            };
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "nodes": [
                 *         {
                 *           "id": "a",
                 *           "slots": 2,
                 *           "cores": 4,
                 *           "memoryMb": 8192,
                 *           "networkMbps": 1000
                 *         },
                 *         {
                 *           "id": "b",
                 *           "slots": 2,
                 *           "cores": 4,
                 *           "memoryMb": 8192,
                 *           "networkMbps": 1000
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["NewCluster"];
                "text/csv": string;
                "text/tab-separated-values": string;
                "application/yaml": string;
                "text/plain": string;
                "application/octet-stream": string;
                "application/gzip": string;
            };
        };
        responses: {
            /** @description It is stored. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string | null;
                        job: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /** @description The id of the API key that made it. */
                        createdBy: string | null;
                        summary: {
                            nodes: number;
                            racks: number;
                            slots: number;
                        };
                        /** @description The format that a file was read as. */
                        format?: string;
                        /** @description What had to be assumed about a file, or left out of it. */
                        warnings?: components["schemas"]["Warning"][];
                    };
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getCluster: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The cluster. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredCluster"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteCluster: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is deleted. No run is changed by that. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listTopologies: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Only those with this text in their name or job. The letters A to Z match in either case. */
                search?: string;
                /** @description Only those with this name. */
                name?: string;
                /** @description Only those of this job. */
                job?: string;
                /** @description Only those made at or after this time. */
                since?: string;
                /** @description Only those made before this time. */
                before?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of topologies, without their content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["TopologyItem"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createTopology: {
        parameters: {
            query?: {
                /** @description The file's format. `auto` tells it from the content. */
                format?: "auto" | "json" | "yaml" | "flux" | "storm-ui";
                /** @description The file's character encoding, such as shift_jis or windows-1251. Default: Unicode, or else Windows-1252. */
                encoding?: string;
                /** @description A name for people. It need not be unique. */
                name?: string;
                /** @description A stable name that groups everything about one job. */
                job?: string;
            };
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "workers": 2,
                 *       "components": [
                 *         {
                 *           "id": "spout",
                 *           "parallelism": 2
                 *         },
                 *         {
                 *           "id": "split",
                 *           "parallelism": 2
                 *         },
                 *         {
                 *           "id": "count",
                 *           "parallelism": 2
                 *         }
                 *       ],
                 *       "streams": [
                 *         {
                 *           "from": "spout",
                 *           "to": "split",
                 *           "grouping": "shuffle"
                 *         },
                 *         {
                 *           "from": "split",
                 *           "to": "count",
                 *           "grouping": "fields"
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["NewTopology"];
                "application/yaml": string;
                "text/plain": string;
                "application/octet-stream": string;
                "application/gzip": string;
            };
        };
        responses: {
            /** @description It is stored. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string | null;
                        job: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /** @description The id of the API key that made it. */
                        createdBy: string | null;
                        summary: {
                            components: number;
                            tasks: number;
                            streams: number;
                        };
                        /** @description The format that a file was read as. */
                        format?: string;
                        /** @description What had to be assumed about a file, or left out of it. */
                        warnings?: components["schemas"]["Warning"][];
                    };
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getTopology: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The topology. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredTopology"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteTopology: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is deleted. No run is changed by that. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listSnapshots: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Only those with this text in their name or job. The letters A to Z match in either case. */
                search?: string;
                /** @description Only those with this name. */
                name?: string;
                /** @description Only those of this job. */
                job?: string;
                /** @description Only those made at or after this time. */
                since?: string;
                /** @description Only those made before this time. */
                before?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of snapshots, without their content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["SnapshotItem"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createSnapshot: {
        parameters: {
            query?: {
                /** @description The file's format. `auto` tells it from the content. `csv` is either kind of table, `edges` or `matrix`. */
                format?: "auto" | "json" | "yaml" | "csv" | "edges" | "matrix" | "prometheus" | "jaeger" | "metis" | "matrix-market" | "open-mpi";
                /** @description The file's character encoding, such as shift_jis or windows-1251. Default: Unicode, or else Windows-1252. */
                encoding?: string;
                /** @description The decimal mark of a table, where a number such as 1,234 could be read both ways. */
                decimal?: "point" | "comma";
                /** @description The time that the counts in the file cover. They are divided by it. */
                seconds?: number;
                /** @description The column that names the sender, or its Prometheus labels, with commas between. */
                from?: string;
                /** @description The column that names the receiver, or its Prometheus labels, with commas between. */
                to?: string;
                /** @description The column that holds the traffic. */
                rate?: string;
                /** @description Each row of the table is one message, as in a log of calls. */
                countRows?: boolean;
                /** @description The Prometheus metric that holds the traffic. */
                metric?: string;
                /** @description Whose metrics these are, where they do not say, as a Linkerd proxy's own do not. */
                sender?: string;
                /** @description The cluster whose series to read, where one Prometheus holds several. */
                clusterName?: string;
                /** @description What the numbers count, where the file does not say. Default `messages`. */
                unit?: "messages" | "bytes";
                /** @description Whose count to take where both ends of a flow report it. Default `source`. */
                reporter?: "source" | "destination";
                /** @description Whether Prometheus's values are rates or running totals. Default: told from their names and course. */
                values?: "rates" | "totals";
                /** @description A name for people. It need not be unique. */
                name?: string;
                /** @description A stable name that groups everything about one job. */
                job?: string;
            };
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "flows": [
                 *         {
                 *           "from": "spout",
                 *           "to": "split",
                 *           "rate": 1000,
                 *           "bytes": 200,
                 *           "routing": "local"
                 *         },
                 *         {
                 *           "from": "split",
                 *           "to": "count",
                 *           "rate": 8000,
                 *           "bytes": 20
                 *         }
                 *       ],
                 *       "cpu": {
                 *         "spout": 0.1,
                 *         "split": 0.4,
                 *         "count": 0.3
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["NewSnapshot"];
                "text/csv": string;
                "text/tab-separated-values": string;
                "application/openmetrics-text": string;
                "application/yaml": string;
                "text/plain": string;
                "application/octet-stream": string;
                "application/gzip": string;
            };
        };
        responses: {
            /** @description It is stored. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string | null;
                        job: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /** @description The id of the API key that made it. */
                        createdBy: string | null;
                        summary: {
                            flows: number;
                            /** @description Messages a second, over all flows. */
                            rate: number;
                        };
                        /** @description The format that a file was read as. */
                        format?: string;
                        /** @description What had to be assumed about a file, or left out of it. */
                        warnings?: components["schemas"]["Warning"][];
                    };
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getSnapshot: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The snapshot. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredSnapshot"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteSnapshot: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is deleted. No run is changed by that. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getJob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The job. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    putJob: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "cluster": {
                 *         "nodes": [
                 *           {
                 *             "id": "a",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           },
                 *           {
                 *             "id": "b",
                 *             "slots": 2,
                 *             "cores": 4,
                 *             "memoryMb": 8192,
                 *             "networkMbps": 1000
                 *           }
                 *         ]
                 *       },
                 *       "topology": {
                 *         "workers": 2,
                 *         "components": [
                 *           {
                 *             "id": "spout",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "split",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "count",
                 *             "parallelism": 2
                 *           }
                 *         ],
                 *         "streams": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split",
                 *             "grouping": "shuffle"
                 *           },
                 *           {
                 *             "from": "split",
                 *             "to": "count",
                 *             "grouping": "fields"
                 *           }
                 *         ]
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["JobRequest"];
            };
        };
        responses: {
            /** @description The job, once whatever this set off is stored. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobUpdate"];
                };
            };
            /** @description The job is registered. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobUpdate"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteJob: {
        parameters: {
            query?: {
                /** @description When it happened. Default: now. A job's decisions depend on these times alone. */
                at?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is deleted, with its traffic and events. Its runs and observations stay. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    sendJobTraffic: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "traffic": {
                 *         "flows": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split",
                 *             "rate": 1000,
                 *             "bytes": 200,
                 *             "routing": "local"
                 *           },
                 *           {
                 *             "from": "split",
                 *             "to": "count",
                 *             "rate": 8000,
                 *             "bytes": 20
                 *           }
                 *         ],
                 *         "cpu": {
                 *           "spout": 0.1,
                 *           "split": 0.4,
                 *           "count": 0.3
                 *         }
                 *       },
                 *       "seconds": 60,
                 *       "measured": {
                 *         "throughput": 1000
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["JobTraffic"];
            };
        };
        responses: {
            /** @description The job, once whatever this set off is stored. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobUpdate"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getJobAssignment: {
        parameters: {
            query?: {
                /** @description The version that the caller has. `If-None-Match` may say so instead. */
                after?: number;
                /** @description Seconds to hold the answer back until there is another version. */
                wait?: number;
            };
            header?: {
                /** @description The `ETag` of the assignment that the caller has. */
                "If-None-Match"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The assignment. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobAssignment"];
                };
            };
            /** @description It is the one that `If-None-Match` names. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    confirmJobAssignment: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "version": 1
                 *     }
                 */
                "application/json": components["schemas"]["JobApplied"];
            };
        };
        responses: {
            /** @description The job, once whatever this set off is stored. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobUpdate"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    rejectJobAssignment: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "version": 1,
                 *       "reason": "Node b did not answer."
                 *     }
                 */
                "application/json": components["schemas"]["JobRejected"];
            };
        };
        responses: {
            /** @description The job, once whatever this set off is stored. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobUpdate"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listJobs: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Only those with this text in their name or job. The letters A to Z match in either case. */
                search?: string;
                /** @description Only the jobs of this cluster. */
                clusterName?: string;
                /** @description `pending`: the assignment is not yet confirmed. `trial`: it is being measured. `blocked`: the job needs a repair and has none. */
                status?: components["schemas"]["JobStatus"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of jobs. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["JobItem"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getJobRequest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description With its smoothed traffic, and the applied placement as `current`. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunRequest"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listJobEvents: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of events. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["JobEvent"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getJobSeries: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description As far back as its events go. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobSeries"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createReport: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "worker": "a:6700",
                 *       "seconds": 10,
                 *       "tasks": [
                 *         {
                 *           "task": "spout:0",
                 *           "sourceMessages": 5000,
                 *           "sent": [
                 *             {
                 *               "to": "split:1",
                 *               "messages": 5000,
                 *               "routing": "local"
                 *             }
                 *           ]
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["Report"];
            };
        };
        responses: {
            /** @description It is kept for two hours. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createJobSnapshot: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "topology": {
                 *         "workers": 2,
                 *         "components": [
                 *           {
                 *             "id": "spout",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "split",
                 *             "parallelism": 2
                 *           },
                 *           {
                 *             "id": "count",
                 *             "parallelism": 2
                 *           }
                 *         ],
                 *         "streams": [
                 *           {
                 *             "from": "spout",
                 *             "to": "split",
                 *             "grouping": "shuffle"
                 *           },
                 *           {
                 *             "from": "split",
                 *             "to": "count",
                 *             "grouping": "fields"
                 *           }
                 *         ]
                 *       },
                 *       "windowSeconds": 60
                 *     }
                 */
                "application/json": components["schemas"]["MergeRequest"];
            };
        };
        responses: {
            /** @description No task reported in the window, and nothing is stored. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobSnapshot"];
                };
            };
            /** @description The snapshot is stored. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobSnapshot"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listKeys: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of keys, revoked ones too. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["Key"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "storm-workers",
                 *       "scopes": [
                 *         "report"
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["NewKey"];
            };
        };
        responses: {
            /** @description The key, with its secret. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedKey"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The key, without its secret. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Key"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    revokeKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is revoked. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getCaller: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Who Berth takes the caller for. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CallerInfo"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listChanges: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of changes. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["Change"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listWebhooks: {
        parameters: {
            query?: {
                /** @description The most items in the page. Default 50. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of webhooks. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Newest first. */
                        items: components["schemas"]["Webhook"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createWebhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, a request with the same key gets the first answer again, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "url": "https://ci.example.invalid/berth"
                 *     }
                 */
                "application/json": components["schemas"]["NewWebhook"];
            };
        };
        responses: {
            /** @description The webhook, with its secret. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedWebhook"];
                };
            };
            400: components["responses"]["Unreadable"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The webhook, without its secret. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is deleted, with the deliveries that it had pending. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listDeliveries: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description One delivery for each webhook. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Delivery"][];
                    };
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listSchedulers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Every scheduler that a run may name. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SchedulerList"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getLimits: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The limits, as they hold for the caller. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ServiceLimits"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ok";
                        engine: string;
                    };
                };
            };
            503: components["responses"]["Unavailable"];
        };
    };
    getReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It can. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ready";
                        schemaVersion: number;
                    };
                };
            };
            503: components["responses"]["Unavailable"];
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Prometheus's text format. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    runEnded: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebhookEvent"];
            };
        };
        responses: {
            /** @description Received. 410 disables the webhook. Any other answer is retried, after its `Retry-After`. */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    jobDecided: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["JobWebhookEvent"];
            };
        };
        responses: {
            /** @description Received. 410 disables the webhook. Any other answer is retried, after its `Retry-After`. */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
}
