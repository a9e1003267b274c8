import type { Timetable } from '../../../schemas/timetable.ts';

/** Times past this are taken to be Unix time, and are counted from the timetable's start. */
const UNIX_TIME = 1e8;
const SECONDS = new Intl.NumberFormat('en', { maximumFractionDigits: 3 });

/** To the millisecond. */
export const seconds = (time: number): string => `${SECONDS.format(time)} s`;

/** What the chart and the tables count their times from. */
export const originOf = ({ turns: [first] }: Timetable): number => (first?.start > UNIX_TIME ? first.start : 0);
