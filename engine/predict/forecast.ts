// Bottleneck analysis of an open queueing network (Denning and Buzen) gives the throughput, and a G/G/m approximation
// at each station gives the latency. We add the CPU that a message's hops take, and the overheads of idle workers.
import type { Costs } from '../../schemas/calibration.ts';
import type { Features, Station } from '../../schemas/observation.ts';

/** However costly hops are taken to be, removing them never saves more than this share of a station's work. */
const MOST_SAVED = 0.9;

/** Nor is more than this share of observed CPU ever put down to workers and tasks merely running. */
const MOST_OVERHEAD = 0.75;

/** A saturated node is seldom seen at 100%. From this utilisation on, it is taken to have no time for polling. */
const SATURATED = 0.92;
const STEEPNESS = 2;

/** The share of the time for which a node polls and sends small batches. It falls steeply to 0 before saturation. */
export const idlenessAt = (utilisation: number): number =>
  Math.max(0, Math.min(1 - utilisation, STEEPNESS * (SATURATED - utilisation)));

/** A station's utilisation, in three parts. */
interface UtilisationParts {
  /** Does not depend on the rate. */
  readonly standing: number;
  /** Is in proportion to the rate. This is at the snapshot's. */
  readonly growing: number;
  /** Would be spent on polling and on small batches were the station otherwise idle, and gives way to work. */
  readonly polling: number;
}

function partsOf(station: Station, costs: Costs): UtilisationParts {
  if (station.kind === 'link') return { standing: 0, growing: station.work * costs.linkScale, polling: 0 };
  const work = station.work * costs.workScale;
  // Without the nodes' cores there is no telling how idle they were, so flushing stays part of the work.
  const flushCores = station.pollers > 0 ? costs.flushCores : 0;
  const idleBefore = station.pollersBefore / (station.pollers || 1);
  const overhead =
    station.workersBefore * (costs.workerCores + idleBefore * flushCores) + station.pollersBefore * costs.idleCores;
  const most = Math.max(0, Math.min(MOST_OVERHEAD * work, work - (station.leastWork ?? 0) * costs.workScale));
  const credible = overhead > most ? most / overhead : 1;
  const own = work - overhead * credible;
  const hops =
    (station.workerHops * costs.workerHopCpuUs + station.nodeHops * costs.nodeHopCpuUs) / 1e6 +
    (station.hopBytes * costs.byteCpuNs) / 1e9;
  return {
    standing: station.workers * costs.workerCores * credible,
    // A saving of more than half of the work is damped, and more so the larger it is.
    growing: hops >= -own / 2 ? own + hops : Math.max((own * own) / (-4 * hops), own * (1 - MOST_SAVED)),
    polling: (station.pollers * costs.idleCores + station.workers * flushCores) * credible,
  };
}

/** `load` is the rate as a multiple of the snapshot's. */
export function utilisationOf(station: Station, costs: Costs, load = 1): number {
  const { standing, growing, polling } = partsOf(station, costs);
  const busy = standing + growing * load;
  // The solution of `utilisation = busy + polling × idlenessAt(utilisation)`.
  const nearSaturation = (busy + polling * STEEPNESS * SATURATED) / (1 + polling * STEEPNESS);
  return Math.max(busy, Math.min((busy + polling) / (1 + polling), nearSaturation));
}

export const coresOf = ({ job, cores }: Features, costs: Costs, load: number): number =>
  utilisationOf(job, costs, load) * (cores || 1);

/** The multiple of the snapshot's rate that fills the station. */
export function headroomOf(station: Station, costs: Costs): number {
  const { standing, growing } = partsOf(station, costs);
  return Math.max(1 - standing, 1 - MOST_SAVED) / growing;
}

export function throughputOf({ sourceRate, stations }: Features, costs: Costs): number {
  return sourceRate * stations.reduce((least, station) => Math.min(least, headroomOf(station, costs)), Infinity);
}

/** The mean wait in service times, by Sakasegawa's extension of Kingman's formula to several servers. */
function waitOf(utilisation: number, servers: number): number {
  return utilisation ** (Math.sqrt(2 * (servers + 1)) - 1) / (servers * (1 - utilisation));
}

/** A station counts as at most `fullest` full, so that a fit can learn from a rate that it took to be out of reach. */
export function latencyOf({ path, stations }: Features, costs: Costs, load: number, fullest = 0.99): number | null {
  if (!path) return null;
  let queueing = 0;
  for (const station of stations) {
    const utilisation = Math.min(utilisationOf(station, costs, load), fullest);
    // Threads that share a node's cores wait for a turn at each hand-off, not only for one another's service.
    const turnsMs = station.kind === 'node' ? station.visits * costs.turnMs : 0;
    queueing += (station.serviceMs * costs.variability + turnsMs) * waitOf(utilisation, station.servers);
  }
  return (
    path.serviceMs +
    path.handOffs * costs.handOffMs +
    path.workerHops * costs.workerHopMs +
    path.nodeHops * costs.nodeHopMs +
    path.rackHops * costs.rackHopMs +
    queueing
  );
}
