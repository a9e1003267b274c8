import { Refusal } from '../../schemas/refusal.ts';
import { TIMETABLE_LIMITS } from '../../schemas/timetable.ts';

const MOST_CONTESTS = 1_000_000;
const LATEST = 10 * TIMETABLE_LIMITS.seconds;

/** Stops a simulation as soon as its answer, or the work of finding it, is too large. */
export class SimulationLimits {
  private turns = 0;
  private listedSlots = 0;
  private contests = 0;
  private readonly mostTurns: number;

  constructor(mostTurns: number) {
    this.mostTurns = mostTurns;
  }

  spendTurn(slots: number, time: number): void {
    this.listedSlots += slots;
    if (++this.turns > this.mostTurns) refuse(`have over ${this.mostTurns} turns`);
    const mostSlots = (TIMETABLE_LIMITS.listedSlots / TIMETABLE_LIMITS.turns) * this.mostTurns;
    if (this.listedSlots > mostSlots) refuse(`list over ${mostSlots} slots`);
    if (time > LATEST) refuse(`run past ${LATEST} s`);
  }

  spendContest(): void {
    if (++this.contests > MOST_CONTESTS) refuse(`span over ${MOST_CONTESTS} quanta`);
  }
}

function refuse(excess: string): never {
  const detail = `The timetable would ${excess}. Raise \`quantumSeconds\`, set a shorter \`horizonSeconds\` or send fewer jobs.`;
  throw new Refusal('too-large', [{ pointer: '/quantumSeconds', detail }]);
}
