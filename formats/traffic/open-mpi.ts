// What Open MPI's monitoring component writes: one .prof file for each rank, joined with `cat`.
import type { TrafficFileOptions } from '../../schemas/files.ts';
import type { Flow } from '../../schemas/traffic.ts';
import { quote, quoteSome, unreadable, unreadableAt } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';
import { secondsCounted } from './amounts.ts';

/** E is the program's messages, I those inside collectives, and S and R its one-sided writes and reads. */
const PAIR = /^([EISR])\s+(\d{1,9})\s+(\d{1,9})\s+(\d+) bytes\s+(\d+) msgs sent(\s|$)/;
/** Comments, and summaries of collectives, whose messages the lines above have counted already. */
const SUMMARY = /^(#|$|(C|D|O2A|A2O|A2A)\s)/;

export const looksLikeOpenMpi = ({ text, firstLine }: Source): boolean =>
  PAIR.test(firstLine) || /^\s*# POINT TO POINT\n/.test(text);

export function readOpenMpi(source: Source, options: TrafficFileOptions): Flow[] {
  const pairs = new Map<string, { from: string; to: string; bytes: number; messages: number }>();
  const reporting = new Set<string>();
  for (const { number, text } of source.lines()) {
    if (SUMMARY.test(text)) continue;
    const [, kind, own, peer, bytes, messages] = PAIR.exec(text) ?? [];
    if (kind === undefined)
      throw unreadableAt(number, `${quote(text)} is not a line such as E 0 1 800 bytes 10 msgs sent.`);
    const [from, to] = kind === 'R' ? [peer, own] : [own, peer];
    const pair = pairs.get(`${from} ${to}`) ?? { from, to, bytes: 0, messages: 0 };
    pair.bytes += Number(bytes);
    pair.messages += Number(messages);
    source.checkRoom(pairs.set(`${from} ${to}`, pair).size, 'flows');
    reporting.add(own);
  }
  if (pairs.size === 0) throw unreadable('The file counts no messages. Run with --mca pml_monitoring_enable 1.');
  const silent = [...new Set([...pairs.values()].map(({ to }) => to))].filter((rank) => !reporting.has(rank));
  if (silent.length > 0)
    source.warn(
      'silent-ranks',
      `The ranks ${quoteSome(silent)} send nothing. Each rank writes a file of its own: give them all, as one.`,
      silent,
    );
  const seconds = secondsCounted(source, options, "Open MPI's numbers");
  return [...pairs.values()].map(({ from, to, bytes, messages }) => ({
    ...{ from, to, rate: messages / seconds },
    ...(messages > 0 && { bytes: bytes / messages }),
  }));
}
