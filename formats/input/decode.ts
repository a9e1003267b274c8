// From a file's bytes to text with `\n` line ends, however it was saved.
import { ensureString } from 'ensure-string';
import { gunzip, isGzip } from './gzip.ts';
import { lineAt, quote, tooLarge, unreadable, unreadableAt } from './refuse.ts';

export interface Decoded {
  readonly text: string;
  /** The bytes were not Unicode, so their code page is an assumption. */
  readonly isLegacy: boolean;
}

const NOT_TEXT: readonly (readonly [signature: readonly number[], advice: string])[] = [
  [[0x50, 0x4b, 0x03, 0x04], 'a workbook or a zip archive. Save the sheet as CSV, or unpack the archive'],
  [[0xd0, 0xcf, 0x11, 0xe0], 'an Excel workbook. Save the sheet as CSV'],
  [[0x25, 0x50, 0x44, 0x46, 0x2d], 'a PDF. Export its table as CSV'],
  [[0x50, 0x41, 0x52, 0x31, 0x15], 'in Parquet. Export it as CSV'],
  [[0x28, 0xb5, 0x2f, 0xfd], 'compressed with zstd. Unpack it, or use gzip'],
  [[0xfd, 0x37, 0x7a, 0x58], 'compressed with xz. Unpack it, or use gzip'],
  [[0x42, 0x5a, 0x68, 0x39], 'compressed with bzip2. Unpack it, or use gzip'],
];
const UTF_8_MARK = [0xef, 0xbb, 0xbf];

const startsWith = (bytes: Uint8Array, signature: readonly number[]): boolean =>
  signature.every((byte, at) => bytes[at] === byte);

async function unpack(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array> {
  const content = await gunzip(bytes, maxBytes).catch(() => {
    throw unreadable('The gzip file is damaged or cut short. Copy it again.');
  });
  if (!content) throw tooLarge(`The file is larger than ${maxBytes} bytes after gzip, which is the limit.`);
  return content;
}

/** The library knows UTF-16 only by its byte-order mark. Without one, it shows in the zero half of ASCII characters. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, [0xff, 0xfe]) || startsWith(bytes, [0xfe, 0xff])) return undefined;
  const sample = bytes.subarray(0, 2000);
  const zerosAt = (side: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.abs(even - odd) < sample.length / 8) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

/** Node 20 decodes Windows-1252 as Latin-1, which lacks € and curly quotes, unless it is asked to stream. */
const withWindowsSigns = (text: string): string =>
  text.replace(/[\x80-\x9f]/g, (sign) =>
    new TextDecoder('windows-1252').decode(Uint8Array.of(sign.charCodeAt(0)), { stream: true }),
  );

/** One stray byte makes the library take all of a UTF-8 file for Windows-1252, which would garble its other names. */
function refuseDamagedUtf8(bytes: Uint8Array): void {
  const lenient = new TextDecoder().decode(bytes);
  const damaged = lenient.match(/\ufffd/g)?.length ?? 0;
  // Legacy text forms a valid UTF-8 sequence only by rare chance.
  const intact = lenient.match(/[\u0080-\ufffc]/g)?.length ?? 0;
  if (intact >= damaged || startsWith(bytes, UTF_8_MARK))
    throw unreadableAt(
      lineAt(lenient, lenient.indexOf('\ufffd')),
      'The file is UTF-8, but a character here is not. Save all of it as UTF-8, or set the option `encoding`.',
    );
}

/** The library puts U+FFFD for what it cannot decode. One that Unicode text really holds has the byte FD or BD in it. */
function refuseDamaged(text: string, bytes: Uint8Array, named: string | undefined): void {
  const at = text.indexOf('\ufffd');
  if (named && at >= 0)
    throw unreadableAt(lineAt(text, at), `A character here is not ${named}. Check the option \`encoding\`.`);
  const isCutUtf16 = bytes.length % 2 === 1 && bytes.includes(0);
  if (text.includes('\0') || isCutUtf16 || (at >= 0 && !bytes.includes(0xfd) && !bytes.includes(0xbd)))
    throw unreadable(
      `The file is not text in ${named ?? 'UTF-8, UTF-16 or Windows-1252'}. Unpack it, or save it as UTF-8.`,
    );
}

function standardName(encoding: string): string {
  try {
    return new TextDecoder(encoding).encoding;
  } catch {
    throw unreadable(
      `${quote(encoding)} is not known. Set the option \`encoding\` to a name such as utf-8 or shift_jis.`,
    );
  }
}

function toText(bytes: Uint8Array, named: string | undefined): Decoded {
  const advice = NOT_TEXT.find(([signature]) => startsWith(bytes, signature))?.[1];
  if (advice) throw unreadable(`The file is ${advice}.`);
  const encoding = named === undefined ? unmarkedUtf16(bytes) : standardName(named);
  const text = ensureString(bytes, { encoding });
  refuseDamaged(text, bytes, named && encoding);
  // The library does not say what it chose, but only a code page has one byte for a character beyond ASCII.
  const isLegacy = encoding === undefined && text.length === bytes.length && /\P{ASCII}/u.test(text);
  if (isLegacy) refuseDamagedUtf8(bytes);
  return { text: isLegacy || encoding === 'windows-1252' ? withWindowsSigns(text) : text, isLegacy };
}

export async function decode(bytes: Uint8Array, maxBytes: number, encoding?: string): Promise<Decoded> {
  if (bytes.length > maxBytes) throw tooLarge(`The file is larger than ${maxBytes} bytes, which is the limit.`);
  const { text, isLegacy } = toText(isGzip(bytes) ? await unpack(bytes, maxBytes) : bytes, encoding);
  const plain = text
    .replace(/\r\r?\n?/g, (ends) => (ends === '\r\r' ? '\n\n' : '\n'))
    // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours, as `grep --color` leaves them
    .replace(/\x1b\[[\d;]*[mK]/g, '')
    // Files that were joined keep their byte-order marks, and DOS ends a file with Ctrl-Z.
    .replace(/^\ufeff+/gm, '');
  const content = plain.endsWith('\x1a') ? plain.slice(0, -1) : plain;
  if (!/\S/.test(content)) throw unreadable('The file is empty.');
  return { text: content, isLegacy };
}
