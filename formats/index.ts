// Users' files to wire types and back. It runs on Node, on Workers and in browsers.

export type { FileOptions, Observer } from './input/source.ts';
export { locateFaults, type Origin } from './locate.ts';
export { readAssignments } from './plan/read.ts';
export { PLAN_FILES, writeCsv, writePlan } from './plan/write.ts';
export {
  detectFormat,
  detectKind,
  type Reading,
  readCluster,
  readDocument,
  readDocuments,
  readTopology,
  readTraffic,
} from './read.ts';
export type { FileKind } from './recognise.ts';
