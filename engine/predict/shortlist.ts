import type { Costs } from '../../schemas/calibration.ts';
import { headroomOf } from './forecast.ts';
import { addAmounts, emptyStation, type LocatedStation } from './stations.ts';

const LENGTH = 8;

/** Keeps the stations of one kind that fill first, and one that stands for the queueing at all the others. */
export class Shortlist {
  private readonly fullest: { station: LocatedStation; headroom: number }[] = [];
  private readonly rest: LocatedStation;
  private readonly costs: Costs;

  constructor(kind: LocatedStation['kind'], costs: Costs) {
    this.rest = emptyStation(kind, -1);
    this.rest.servers = 0;
    this.costs = costs;
  }

  add(station: LocatedStation): void {
    const { fullest } = this;
    const headroom = headroomOf(station, this.costs);
    if (fullest.length === LENGTH && headroom >= fullest[LENGTH - 1].headroom) {
      this.fold(station);
      return;
    }
    const place = fullest.findIndex((other) => other.headroom > headroom);
    fullest.splice(place < 0 ? fullest.length : place, 0, { station: { ...station }, headroom });
    for (const dropped of fullest.splice(LENGTH)) this.fold(dropped.station);
  }

  /** Fullest first. */
  stations(): LocatedStation[] {
    const { rest } = this;
    const listed = this.fullest.map(({ station }) => station);
    if (rest.serviceMs === 0) return listed;
    const mean = { ...emptyStation(rest.kind, -1), visits: rest.visits, serviceMs: rest.serviceMs };
    addAmounts(mean, rest, 1 / rest.serviceMs);
    mean.servers = rest.servers / rest.serviceMs;
    return [...listed, mean];
  }

  private fold(station: LocatedStation): void {
    addAmounts(this.rest, station, station.serviceMs);
    this.rest.servers += station.servers * station.serviceMs;
    this.rest.visits += station.visits;
    this.rest.serviceMs += station.serviceMs;
  }
}
