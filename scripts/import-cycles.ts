/**
 * Fails if a directory under the given folders is in an import cycle: `tsx scripts/import-cycles.ts api formats`.
 *
 * Biome's `noImportCycles` sees cycles of files. This sees cycles of directories: a parent and its child count as two,
 * and an import of types counts like any other. Tests and `testing/` folders are left out.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { group } from 'd3-array';
import ts from 'typescript';

interface Import {
  importer: string;
  imported: string;
}

/** The imports that cross directories, by the importer's directory and then by the imported file's. */
type DirectoryGraph = Map<string, Map<string, Import[]>>;

function isSource(path: string): boolean {
  return /(?<!\.test)\.tsx?$/.test(path) && !path.split(sep).includes('testing');
}

function sourcesUnder(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths.filter(isSource).map((path) => relative('.', join(folder, path)));
}

function importsOf(importer: string): Import[] {
  return ts
    .preProcessFile(readFileSync(importer, 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => ({ importer, imported: join(dirname(importer), fileName) }));
}

function directoryGraph(folders: string[]): DirectoryGraph {
  const imports = folders.flatMap(sourcesUnder).sort().flatMap(importsOf);
  return group(
    imports.filter(({ importer, imported }) => dirname(importer) !== dirname(imported)),
    ({ importer }) => dirname(importer),
    ({ imported }) => dirname(imported),
  );
}

/** The directories of a shortest cycle through `start`, by breadth-first search. */
function shortestCycle(graph: DirectoryGraph, start: string): string[] | undefined {
  const pathTo = new Map([[start, [start]]]);
  for (const [directory, path] of pathTo) {
    for (const next of graph.get(directory)?.keys() ?? []) {
      if (next === start) return path;
      if (!pathTo.has(next)) pathTo.set(next, [...path, next]);
    }
  }
  return undefined;
}

/** Enough cycles to name every directory that is in one. Listing them all could take exponential time. */
function cyclesOf(graph: DirectoryGraph): string[][] {
  const cycles: string[][] = [];
  for (const directory of graph.keys()) {
    if (cycles.some((cycle) => cycle.includes(directory))) continue;
    const cycle = shortestCycle(graph, directory);
    if (cycle) cycles.push(cycle);
  }
  return cycles;
}

function describeCycle(graph: DirectoryGraph, cycle: string[]): string {
  const round = [...cycle, cycle[0]];
  const imports = cycle.flatMap((directory, index) => graph.get(directory)?.get(round[index + 1]) ?? []);
  const lines = new Set(imports.map(({ importer, imported }) => `  ${importer} imports ${imported}`));
  return [`Import cycle: ${round.join(' -> ')}`, ...lines].join('\n');
}

const folders = process.argv.slice(2);
if (folders.length === 0) {
  console.error('Usage: tsx scripts/import-cycles.ts FOLDER...');
  process.exit(2);
}
const graph = directoryGraph(folders);
for (const cycle of cyclesOf(graph)) {
  console.error(describeCycle(graph, cycle));
  process.exitCode = 1;
}
