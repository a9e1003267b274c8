import type { VNode } from 'preact';
import { moment } from '../words.ts';

/** A user's name comes in double quotes, and is passed over whatever it holds. */
const NAME_FIELD_OR_TIME = /("(?:[^"\\]|\\.)*"|`[\w .:=/-]+`|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z)/;

function styled(part: string, key: number): VNode | string {
  if (part.startsWith('`')) return <code key={key}>{part.slice(1, -1)}</code>;
  return part.startsWith('"') || Number.isNaN(Date.parse(part)) ? part : moment(part);
}

/** A sentence of Berth's, with the `fields` that it names set as code, and its times in the user's zone. */
export function Prose({ text = '' }: { text?: string }): VNode {
  const parts = text.split(NAME_FIELD_OR_TIME);
  return <>{parts.map((part, index) => (index % 2 === 1 ? styled(part, index) : part))}</>;
}
