// Figures as people read them. A figure that is not known is a dash.
type Figure = number | null | undefined;

const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const CENTS = new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const PERCENT = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 1 });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const short = (value: Figure): string => (value == null ? '–' : SHORT.format(value));

export const whole = (value: Figure): string => (value == null ? '–' : WHOLE.format(value));

export const percent = (share: Figure): string => (share == null ? '–' : PERCENT.format(share));

export const perSecond = (rate: Figure): string => (rate == null ? '–' : `${short(rate)}/s`);

export const times = (factor: Figure): string => (factor == null ? '–' : `${short(factor)}×`);

/** In whatever currency the prices were given. */
export const money = (amount: Figure): string =>
  amount == null ? '–' : amount < 100 ? CENTS.format(amount) : whole(amount);

export const milliseconds = (time: Figure): string => (time == null ? '–' : duration(time / 1000));

export const counted = (count: number, noun: string): string => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

export const moment = (timestamp: string): string => MOMENT.format(new Date(timestamp));

export function duration(seconds: Figure): string {
  if (seconds == null) return '–';
  if (seconds > 0 && seconds < 1) return `${short(seconds * 1000)} ms`;
  if (seconds < 999) return `${short(seconds)} s`;
  return seconds < 7200 ? `${short(seconds / 60)} min` : `${short(seconds / 3600)} h`;
}

export function clipped(text: string, most: number): string {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, Math.max(0, most - 1)).join('')}…` : text;
}

/** The first few, and how many more there are. */
export function listed(names: readonly string[], most = 4): string {
  const shown = names.slice(0, most).join(', ');
  return names.length > most ? `${shown} and ${whole(names.length - most)} more` : shown;
}
