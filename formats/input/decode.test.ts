import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { codes, flows, traffic } from '../testing/files.ts';

const TEXT = 'from,to,rate\ncafé,€ store,2\n';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const legacy = Buffer.from(TEXT.replace('€', '\x80'), 'latin1');

test.each([
  ['a byte-order mark', `\ufeff${TEXT}`],
  ['CRLF', TEXT.replaceAll('\n', '\r\n')],
  ['CR', TEXT.replaceAll('\n', '\r')],
  ['Ctrl-Z', `${TEXT}\x1a`],
  ['terminal colours', TEXT.replace('café', '\x1b[01;31m\x1b[Kcafé\x1b[m')],
  ['decomposed accents', TEXT.normalize('NFD')],
  ['UTF-16LE', utf16(`\ufeff${TEXT}`)],
  ['UTF-16BE', utf16(`\ufeff${TEXT}`).swap16()],
  ['UTF-16LE without a mark', utf16(TEXT)],
  ['UTF-16BE without a mark', utf16(TEXT).swap16()],
  ['Windows-1252', legacy],
  ['gzip', gzipSync(utf16(TEXT))],
])('reads %s', async (_, content) => {
  expect(await flows(content)).toEqual(['café>€ store 2']);
});

test('says when it assumed a code page', async () => {
  expect(await codes(traffic(legacy))).toEqual(['assumed-encoding']);
  expect(await codes(traffic(TEXT))).toEqual([]);
});

test('takes the encoding that is named, and refuses one that does not fit', async () => {
  const row = (name: string) => Buffer.from(`from,to,rate\n${name},b,2\n`, 'latin1');
  expect(await flows(row('\x93\x8c\x8b\x9e'), { encoding: 'Shift_JIS' })).toEqual(['東京>b 2']);
  expect(await flows(row('\xec\xe8\xf0'), { encoding: 'cp1251' })).toEqual(['мир>b 2']);
  expect(await traffic(legacy, { encoding: 'latin1' })).toEqual({ ...(await traffic(legacy)), warnings: [] });
  await expect(traffic(legacy, { encoding: 'utf-8' })).rejects.toThrow(/^Line 2: .*not utf-8/);
  await expect(traffic(TEXT, { encoding: 'klingon' })).rejects.toThrow(/"klingon" is not known/);
});

test.each([
  [utf16(`\ufeff${TEXT}`).subarray(0, -1), /not text/],
  [' \n', /empty/],
  [Buffer.from('PK\x03\x04rest'), /workbook.*CSV/],
  [gzipSync(TEXT).subarray(0, 25), /cut short/],
  [Buffer.concat([Buffer.from(TEXT), Buffer.from('caf\xe9,b,1\n', 'latin1')]), /^Line 3: .*UTF-8/],
  [`${TEXT}\0`, /not text/],
  ['{"flows": [\n{"from": "a"\n"to": "b"}]}', /^Line 3: .*not valid JSON/],
  ['{"flows": [\n{"from": "a"},\n]}', /^Line \d: .*not valid JSON/],
  ['{"flows": [\n{"rate": NaN}]}', /^Line 2: .*not valid JSON/],
  [`{"flows": ${'['.repeat(100)}`, /nests/],
])('refuses with the cause: %#', async (content, cause) => {
  await expect(traffic(content)).rejects.toThrow(cause);
});

test('stops at the limit, in bytes after gzip and in rows', async () => {
  const maxBytes = 10_000;
  await expect(traffic(gzipSync('a'.repeat(1e6)), { maxBytes })).rejects.toMatchObject({ kind: 'too-large' });
  await expect(traffic('a,b,1\n'.repeat(1000), { maxBytes })).rejects.toMatchObject({ kind: 'too-large' });
});
