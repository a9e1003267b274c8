import { LIMITS } from '../../schemas/limits.ts';
import type { Warning } from '../../schemas/plan.ts';
import type { Labels } from '../../schemas/resource.ts';
import { decode } from './decode.ts';
import { type Document, parseDocument } from './document.ts';
import { tooLarge } from './refuse.ts';

const MOST_SUBJECTS = 50;
/** Holding a row or a flow takes about as much memory as reading this many bytes. */
const BYTES_PER_ITEM = 48;
const DEFAULT_MAX_BYTES = 64 * 2 ** 20;

export interface FileOptions {
  /** Its extension helps to tell the format. */
  readonly fileName?: string;
  /** A label of the WHATWG Encoding Standard. Default: Unicode, or else Windows-1252. */
  readonly encoding?: string;
  /** The largest file that is read, after gzip. Default 64 MiB. */
  readonly maxBytes?: number;
}

/** The tool whose metrics a file holds. */
export type Observer = 'istio' | 'linkerd' | 'hubble' | 'beyla' | 'service-graph';

export interface Line {
  /** Counted from 1, as an editor shows it. */
  readonly number: number;
  readonly text: string;
}

/** One file while it is read: its text, and what has been assumed about it so far. */
export class Source {
  readonly text: string;
  /** In lower case, without `.gz`. */
  readonly extension: string;
  readonly maxBytes: number;
  readonly warnings: Warning[] = [];
  labels: Labels = {};
  observer: Observer | undefined;
  #document: Document | undefined;

  private constructor(text: string, fileName: string, maxBytes: number) {
    this.text = text;
    this.extension = /\.(\w+)(\.gz)?$/.exec(fileName.toLowerCase().replace(/\.gz$/, ''))?.[1] ?? '';
    this.maxBytes = maxBytes;
  }

  static async open(bytes: Uint8Array, options: FileOptions): Promise<Source> {
    const { fileName = '', encoding, maxBytes = DEFAULT_MAX_BYTES } = options;
    const { text, isLegacy } = await decode(bytes, maxBytes, encoding);
    const source = new Source(text, fileName, maxBytes);
    if (isLegacy)
      source.warn('assumed-encoding', 'The file was read as Windows-1252. If names look wrong, save it as UTF-8.');
    return source;
  }

  /** The file as JSON or YAML. */
  get document(): Document {
    this.#document ??= parseDocument(this);
    return this.#document;
  }

  /** Every line, trimmed. */
  *lines(): Generator<Line> {
    const { text } = this;
    for (let start = 0, number = 1; start < text.length; number++) {
      const found = text.indexOf('\n', start);
      const end = found < 0 ? text.length : found;
      yield { number, text: text.slice(start, end).trim() };
      start = end + 1;
    }
  }

  /** The first line that is neither blank nor a comment. */
  get firstLine(): string {
    for (const { text } of this.lines()) if (text && !/^([#%]|\/\/)/.test(text)) return text;
    return '';
  }

  /** Refuses a file that is small as text but would be huge in memory. `weight` is an item's size, in rows. */
  checkRoom(count: number, what: string, weight = 1): void {
    const most = Math.floor(Math.min(LIMITS.flows, this.maxBytes / BYTES_PER_ITEM) / weight);
    if (count > most) throw tooLarge(`The file has more than ${most} ${what}, which is the limit.`);
  }

  /** The first warning with each code is kept. */
  warn(code: string, detail: string, subjects: readonly string[] = []): void {
    if (this.warnings.some((warning) => warning.code === code)) return;
    this.warnings.push({ code, detail, subjects: subjects.slice(0, MOST_SUBJECTS) });
  }
}
