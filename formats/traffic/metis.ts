// A METIS graph: a header, then a line for each vertex that lists its neighbours.
import { sum } from 'd3-array';
import type { TrafficFileOptions } from '../../schemas/files.ts';
import type { Flow, Snapshot } from '../../schemas/traffic.ts';
import { checkCount, unreadable, unreadableAt } from '../input/refuse.ts';
import type { Line, Source } from '../input/source.ts';
import { checkMagnitudes, flowOf } from './amounts.ts';
import { indexOf, isWhole, numbersIn, taskNames } from './numbered.ts';

interface Header {
  readonly line: number;
  readonly vertices: number;
  readonly edges: number;
  readonly sizes: number;
  readonly weights: number;
  readonly hasEdgeWeights: boolean;
}

interface Vertex {
  readonly line: number;
  readonly weight: number;
  readonly neighbours: Map<number, number>;
}

function headerOf(line: Line): Header {
  const numbers = numbersIn(line);
  const [vertices, edges, code = 0, weights = 0] = numbers;
  const flags = String(code).padStart(3, '0');
  if (numbers.length < 2 || numbers.length > 4 || !numbers.every(isWhole) || !/^[01]{3}$/.test(flags))
    throw unreadableAt(
      line.number,
      'A METIS header is the number of vertices, of edges, and perhaps a code such as 011.',
    );
  checkCount(vertices, 'tasks');
  checkCount(edges, 'flows');
  const given = {
    sizes: Number(flags[0]),
    weights: flags[1] === '1' ? weights || 1 : 0,
    hasEdgeWeights: flags[2] === '1',
  };
  return { line: line.number, vertices, edges, ...given };
}

function vertexOf(line: Line, own: number, { vertices, sizes, weights, hasEdgeWeights }: Header): Vertex {
  const numbers = numbersIn(line);
  const step = hasEdgeWeights ? 2 : 1;
  const first = sizes + weights;
  if (numbers.length < first || (numbers.length - first) % step !== 0)
    throw unreadableAt(line.number, `Vertex ${own + 1} lacks a weight that the header's code calls for.`);
  if (numbers.some((number) => number < 0)) throw unreadableAt(line.number, 'A number is negative.');
  const neighbours = new Map<number, number>();
  for (let at = first; at < numbers.length; at += step) {
    const other = indexOf(numbers[at], vertices, line.number);
    if (other === own || neighbours.has(other))
      throw unreadableAt(line.number, `Vertex ${own + 1} lists ${other === own ? 'itself' : `${other + 1} twice`}.`);
    neighbours.set(other, hasEdgeWeights ? numbers[at + 1] : 1);
  }
  return { line: line.number, weight: weights > 0 ? numbers[sizes] : 1, neighbours };
}

function parse(source: Source): { header: Header; vertices: Vertex[] } {
  let header: Header | undefined;
  const vertices: Vertex[] = [];
  let ends = 0;
  for (const line of source.lines()) {
    // Between the header and the last vertex, a blank line is a vertex without neighbours.
    if (/^[%#]/.test(line.text) || (!line.text && vertices.length === (header?.vertices ?? 0))) continue;
    if (!header) header = headerOf(line);
    else if (vertices.length === header.vertices)
      throw unreadableAt(line.number, `The header counts ${header.vertices} vertices. A blank line is a vertex too.`);
    else ends += vertices[vertices.push(vertexOf(line, vertices.length, header)) - 1].neighbours.size;
    source.checkRoom(ends / 2, 'edges');
  }
  if (!header) throw unreadable('The file holds only comments.');
  // Editors drop blank lines at the end of a file.
  const mayBeBlank = header.sizes + header.weights === 0;
  while (mayBeBlank && ends === 2 * header.edges && vertices.length < header.vertices)
    vertices.push({ line: header.line, weight: 1, neighbours: new Map() });
  if (vertices.length < header.vertices || ends !== 2 * header.edges)
    throw unreadableAt(
      header.line,
      `The header counts ${header.vertices} vertices and ${header.edges} edges, but the file has ` +
        `${vertices.length} and ${ends / 2}. Each edge is listed at both its ends, and counted once.`,
    );
  return { header, vertices };
}

/** Weights have no unit, so they become shares of one core. */
function loadsOf(vertices: readonly Vertex[]): Record<string, number> {
  const total = sum(vertices, ({ weight }) => weight);
  return Object.fromEntries(vertices.map(({ weight }, at) => [at, total > 0 ? weight / total : 1 / vertices.length]));
}

export function readMetis(source: Source, options: TrafficFileOptions): Snapshot {
  const { header, vertices } = parse(source);
  const names = taskNames(vertices.length);
  const flows: Flow[] = [];
  vertices.forEach(({ line, neighbours }, own) => {
    for (const [other, weight] of neighbours) {
      if (vertices[other].neighbours.get(own) !== weight)
        throw unreadableAt(line, `Vertex ${own + 1} lists ${other + 1}, which does not list it with the same weight.`);
      if (own < other) flows.push(flowOf(source, options, names[own], names[other], weight));
    }
  });
  if (header.weights > 1)
    source.warn('first-weight-only', `Each vertex has ${header.weights} weights. Only the first is balanced.`);
  checkMagnitudes(flows);
  return { flows, cpu: loadsOf(vertices) };
}

/** Whether lines of whole numbers are a graph, not a table: either they make a sound one, or their lengths differ. */
export function looksLikeMetis(source: Source): boolean {
  if (!/^[1-9]\d*[ \t]+\d+([ \t]+[01]{1,3}([ \t]+\d+)?)?$/.test(source.firstLine)) return false;
  const widths = new Set<number>();
  for (const { text } of source.lines()) {
    if (!text || /^[%#]/.test(text)) continue;
    if (widths.add(text.split(/\s+/).length).size > 1) return true;
  }
  try {
    readMetis(source, {});
    return true;
  } catch {
    return false;
  }
}
