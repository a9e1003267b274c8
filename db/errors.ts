import { DrizzleQueryError } from 'drizzle-orm';

/**
 * An error and those that caused it, outermost first. Drizzle's wrapper is left out: its message quotes the values
 * of the query, which are users' text and may be secrets.
 */
export function causesOf(error: unknown): Error[] {
  const causes: Error[] = [];
  for (let cause = error; cause instanceof Error && !causes.includes(cause); cause = cause.cause) causes.push(cause);
  return causes.filter((cause) => !(cause instanceof DrizzleQueryError));
}

/** Both drivers tell the cause only in text. */
const says = (error: unknown, pattern: RegExp): boolean =>
  causesOf(error).some((cause) => pattern.test(`${'code' in cause ? cause.code : ''} ${cause.message}`));

const SQLITE_UNAVAILABLE = /SQLITE_(FULL|IOERR|BUSY|LOCKED|READONLY|CANTOPEN)/;
const D1_UNAVAILABLE =
  /D1.*(overloaded|maximum DB size|storage limit|connection lost|reset|transient|disconnected)|Exceeded maximum DB size|long-running (export|import)/i;

/** A unique or foreign key refused the write: another request or process came first. */
export const isConflict = (error: unknown): boolean => says(error, /(UNIQUE|FOREIGN KEY) constraint failed/);

/** The database is full, locked or out of reach, and the same write may succeed later. */
export const isUnavailable = (error: unknown): boolean =>
  says(error, SQLITE_UNAVAILABLE) || says(error, D1_UNAVAILABLE);
