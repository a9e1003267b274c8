// From a file's bytes to text with `\n` line ends, however it was saved.
import { gunzip, isGzip } from './gzip.ts';
import { lineAt, tooLarge, unreadable, unreadableAt } from './refuse.ts';

export interface Decoded {
  readonly text: string;
  /** The bytes were not Unicode, so their code page is an assumption. */
  readonly isLegacy: boolean;
}

const NOT_TEXT: readonly (readonly [signature: readonly number[], advice: string])[] = [
  [[0x50, 0x4b, 0x03, 0x04], 'a workbook or a zip archive. Save the sheet as CSV, or unpack the archive'],
  [[0xd0, 0xcf, 0x11, 0xe0], 'an Excel workbook. Save the sheet as CSV'],
  [[0x28, 0xb5, 0x2f, 0xfd], 'compressed with zstd. Unpack it, or use gzip'],
  [[0xfd, 0x37, 0x7a, 0x58], 'compressed with xz. Unpack it, or use gzip'],
  [[0x42, 0x5a, 0x68, 0x39], 'compressed with bzip2. Unpack it, or use gzip'],
];
/** Bytes 0x80 to 0x9f. Some releases of Node decode this code page as Latin-1, so it is spelt out. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

const startsWith = (bytes: Uint8Array, signature: readonly number[]): boolean =>
  signature.every((byte, at) => bytes[at] === byte);

async function unpack(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array> {
  const content = await gunzip(bytes, maxBytes).catch(() => {
    throw unreadable('The gzip file is damaged or cut short. Copy it again.');
  });
  if (!content) throw tooLarge(`The file is larger than ${maxBytes} bytes after gzip, which is the limit.`);
  return content;
}

/** Without a byte-order mark, UTF-16 shows in the zero half of every ASCII character. */
function utf16Of(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (startsWith(bytes, [0xff, 0xfe])) return 'utf-16le';
  if (startsWith(bytes, [0xfe, 0xff])) return 'utf-16be';
  const sample = bytes.subarray(0, 2000);
  const zerosAt = (side: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.abs(even - odd) < sample.length / 8) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function strictly(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function fromWindows1252(bytes: Uint8Array): string {
  const lenient = new TextDecoder().decode(bytes);
  const damaged = lenient.match(/\ufffd/g)?.length ?? 0;
  // Legacy text forms a valid UTF-8 sequence only by rare chance.
  const intact = lenient.match(/[\u0080-\ufffc]/g)?.length ?? 0;
  if (intact >= damaged || startsWith(bytes, [0xef, 0xbb, 0xbf]))
    throw unreadableAt(
      lineAt(lenient, lenient.indexOf('\ufffd')),
      'The file is UTF-8, but a character here is not. Save all of it as UTF-8.',
    );
  return new TextDecoder('latin1')
    .decode(bytes)
    .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252[character.charCodeAt(0) - 0x80]);
}

function toText(bytes: Uint8Array): Decoded {
  const advice = NOT_TEXT.find(([signature]) => startsWith(bytes, signature))?.[1];
  if (advice) throw unreadable(`The file is ${advice}.`);
  const utf16 = utf16Of(bytes);
  const text = strictly(utf16 ?? 'utf-8', bytes);
  if (text === undefined ? bytes.includes(0) : text.includes('\0'))
    throw unreadable('The file is not text in UTF-8, UTF-16 or Windows-1252. Unpack it, or save it as UTF-8.');
  return text === undefined ? { text: fromWindows1252(bytes), isLegacy: true } : { text, isLegacy: false };
}

export async function decode(bytes: Uint8Array, maxBytes: number): Promise<Decoded> {
  if (bytes.length > maxBytes) throw tooLarge(`The file is larger than ${maxBytes} bytes, which is the limit.`);
  const { text, isLegacy } = toText(isGzip(bytes) ? await unpack(bytes, maxBytes) : bytes);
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
