import { expect, test } from 'vitest';
import { detectKind } from '../index.ts';
import { bytesOf, codes, flows, traffic } from '../testing/files.ts';

test('a flow log is read past its rows without data', async () => {
  const text = 'eni srcaddr dstaddr bytes status\ne1 a b 6000 OK\ne2 - - - NODATA\ne3 - - - SKIPDATA\ne1 b c 2000 OK\n';
  expect(await flows(text, { seconds: 2 })).toEqual(['a>b 3×1000', 'b>c 1×1000']);
  expect((await traffic(text)).warnings).toContainEqual(
    expect.objectContaining({ code: 'skipped-empty', detail: expect.stringMatching(/^Line 3 .*1 more/) }),
  );
  await expect(traffic(`${text}e4 c d - OK\n`)).rejects.toThrow(/^Line 6: /);
});

test('a log of calls is counted by row, when asked', async () => {
  const text = 'caller,callee,ms,bytes\na,b,9,100\nb,c,4,10\na,b,7,300\n';
  expect(await flows(text, { countRows: true, seconds: 4 })).toEqual(['a>b 0.5×200', 'b>c 0.25×10']);
  expect(await codes(traffic(text, { countRows: true }))).toEqual(['ignored-columns', 'counts-as-rates']);
  await expect(traffic('caller,callee,ms\na,b,9\n')).rejects.toThrow(/each row is one message.*`countRows`/);
  await expect(traffic(text, { countRows: true, rate: 'ms' })).rejects.toThrow(/Leave the options/);
});

test.each([
  [',a,b\na,0,#REF!\nb,1,0\n', /^Line 2: The rate under "b" is "#REF!"/],
  [',a,b\na,0,tbd\nb,1,0\n', /^Line 2: The rate under "b" is "tbd"/],
  ['task,a,b\na,0,#N/A\nb,1,0\n', /^Line 2: The rate under "b" is "#N\/A"/],
])('a matrix is known in spite of a bad cell, which is named: %j', async (text, cause) => {
  expect(await detectKind(bytesOf(text))).toBe('traffic');
  await expect(traffic(text)).rejects.toThrow(cause);
});
