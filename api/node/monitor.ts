import { destination, pino, stdTimeFunctions } from 'pino';
import type { Log, LogLevel } from '../operations/log.ts';
import { figure } from '../operations/metrics.ts';
import type { Pool } from './pool.ts';
import type { SqliteDatabase } from './sqlite.ts';

const STANDARD_ERROR = 2;
/** Past this, records are dropped: a log that nobody reads must not stop the service, nor fill its memory. */
const MOST_UNWRITTEN_BYTES = 8 * 1024 * 1024;

/** JSON lines on standard error, written off the main thread within a tenth of a second. */
export function openLog(level: LogLevel): Log {
  const stream = destination({
    fd: STANDARD_ERROR,
    sync: false,
    minLength: 8192,
    periodicFlush: 100,
    maxLength: MOST_UNWRITTEN_BYTES,
  });
  // The log's own disk may be the one that is full.
  stream.on('error', () => {});
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, base: null, messageKey: 'message', timestamp: stdTimeFunctions.isoTime, formatters }, stream);
}

export function processMetrics({ connection }: SqliteDatabase, pool: Pool): string[] {
  const read = (pragma: string): number => connection.pragma(pragma, { simple: true }) as number;
  const { rss, heapUsed } = process.memoryUsage();
  const { user, system } = process.cpuUsage();
  const pageBytes = read('page_size');
  return [
    figure('berth_database_bytes', 'The size of the database, without its journal.', read('page_count') * pageBytes),
    figure('berth_database_free_bytes', 'Room inside it that new rows reuse.', read('freelist_count') * pageBytes),
    figure('berth_threads', 'Planning threads.', pool.threads),
    figure('berth_computations_waiting', 'Computations that wait for a thread.', pool.waiting),
    figure('process_resident_memory_bytes', 'Memory held by all threads.', rss),
    figure('process_resident_memory_max_bytes', 'The most that it has been.', process.resourceUsage().maxRSS * 1024),
    figure('process_cpu_seconds_total', 'CPU time of all threads.', (user + system) / 1e6),
    figure('process_start_time_seconds', 'When the process started.', Math.round(performance.timeOrigin / 1000)),
    figure('nodejs_heap_size_used_bytes', "The main thread's heap in use.", heapUsed),
  ];
}
