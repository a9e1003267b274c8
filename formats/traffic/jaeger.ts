// The answer of Jaeger's /api/dependencies, or its list alone.
import { z } from 'zod';
import type { TrafficFileOptions } from '../../schemas/files.ts';
import { Amount, Id } from '../../schemas/primitives.ts';
import type { Flow } from '../../schemas/traffic.ts';
import { conform, isRecord } from '../input/document.ts';
import { numeric, perhaps } from '../input/foreign.ts';
import { quote, unreadable } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';
import { secondsCounted } from './amounts.ts';

const Link = z.preprocess(
  (link) => (isRecord(link) && 'call_count' in link ? { ...link, callCount: link.call_count } : link),
  z.object({ parent: Id, child: Id, callCount: numeric(Amount) }),
);
const Links = perhaps(z.array(Link));
const Answer = z.object({ data: Links, dependencies: Links, errors: perhaps(z.array(z.object({ msg: z.string() }))) });

export function readJaeger(source: Source, options: TrafficFileOptions): Flow[] {
  const { document } = source;
  const { value } = document;
  const answer = Array.isArray(value) ? undefined : conform(Answer, document, value);
  if (answer?.errors?.[0]) throw unreadable(`Jaeger answered with an error: ${quote(answer.errors[0].msg)}.`);
  const links = answer ? (answer.data ?? answer.dependencies) : conform(Links, document, value);
  if (!links?.length) throw unreadable('The file lists no dependencies. Ask Jaeger for a longer `lookback`.');
  const seconds = secondsCounted(source, options, "Jaeger's numbers");
  return links.map(({ parent, child, callCount }) => ({ from: parent, to: child, rate: callCount / seconds }));
}
