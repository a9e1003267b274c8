import { describe, expect, test } from 'vitest';
import { codes, flows, traffic } from '../testing/files.ts';

describe('an edge list', () => {
  test.each([
    'from,to,rate\na,b,1200.5\nb,c,3\n',
    'a,b,1200.5\nb,c,3',
    '# a note\na  b 1200.5\nb  c 3\n',
    'a b 1200,5\nb c 3\n',
    'Source\tTarget\tWeight\na\tb\t1,200.5\nb\tc\t3\n',
    'FROM;TO;RATE\na;b;1.200,5\nb;c;3\n',
    'sep=;\nsrc;dst;msgs/s\na;b;1 200,5\nb;c;3\n',
    'Traffic, in March\n\n,,\nCaller,Callee,Requests per second\n\na,b,1200.5\n,,\nb,c,3\nTotal,,1203.5\n',
    ',,,\n,rate,to,from\n,1.2005E+03,b,a\n,3,c,b\n',
    'from, to, rate\n"a", "b", "1,200.5"\n="b" , c , 3\n',
    '# from,to,rate\na,b,1200.5\n# was 12", once\nb,c,3\n',
    'from,to,rate\na,b,1200.5\nfrom,to,rate\nb,c,3\n',
    '| from | to | rate |\n|---|---|---|\n| a | b | 1200.5 |\n| b | c | 3 |\n',
    'Traffic, March\nfrom;to;Rate, msg/s\na;b;1200,5\nb;c;3,0\n',
    '```csv\nfrom,to,rate\na,b,1200.5\nb,c,3\n```\n',
    'from,to,Requests/min\na,b,72030\nb,c,180\n',
    'src_ip,dst_ip,Avg RPS\na,b,1200.5\nb,c,3\n',
    '# to from rate\nb a 1200.5\nc b 3\n',
    '# from to w\na b 1200.5\nb c 3\n',
    'From,1 March,To,2 March\nsource,target,rate\na,b,1200.5\nb,c,3\n',
    'from,to,rate\na,b,1200.5\nFrom,To,Rate\nb,c,3\n',
    ' from | to | rate\n------+----+-----\n a | b | 1200.5\n b | c | 3\n(2 rows)\n',
  ])('%j', async (text) => {
    expect(await flows(text)).toEqual(['a>b 1200.5', 'b>c 3']);
  });

  test.each(['Total,Total', 'Total,-', 'TOTAL,all', ',', 'Summe,', 'b Total,'])(
    'leaves out the total %j',
    async (ends) => {
      for (const header of ['from,to,rate\n', '']) {
        const text = `${header}a,b,1\nb,c,2\n${ends},3\n`;
        expect([await flows(text), await codes(traffic(text))]).toEqual([['a>b 1', 'b>c 2'], ['skipped-total']]);
      }
    },
  );

  test('keeps tasks that are named like totals', async () => {
    expect(await flows('from,to,rate\na,sum,2\nsum,average,2\n')).toEqual(['a>sum 2', 'sum>average 2']);
  });

  test('refuses `seconds` for a column that is a rate already', async () => {
    await expect(traffic('from,to,msgs/s\na,b,60\n', { seconds: 60 })).rejects.toThrow(/^Line 1: "msgs\/s" is a rate/);
  });

  test('keeps names as they are written', async () => {
    const text = 'from,to,rate\n"x, ""y""",007,1\n#general,__proto__,2\nTotal,1.0,3\n';
    expect(await flows(text)).toEqual(['x, "y">007 1', '#general>__proto__ 2', 'Total>1.0 3']);
  });

  test.each([
    ['a #general 1\n#general b 2\n', ['a>#general 1', '#general>b 2'], []],
    ['#general b 2\na #general 1\n', ['#general>b 2', 'a>#general 1'], []],
    ['from to rate\na b 1\n"#general" b 2\n', ['a>b 1', '#general>b 2'], []],
    ['a b 1\n#general b 2\nb c 3\n', ['a>b 1', 'b>c 3'], ['skipped-comment']],
    ['a b 1\n#see the notes\nb c 3\n', ['a>b 1', 'b>c 3'], []],
    ['from,to,rate\na,b,1\n#a,c,2\n', ['a>b 1', '#a>c 2'], ['marked-name']],
  ])('tells a comment from a name in %j', async (text, expected, warnings) => {
    expect([await flows(text), await codes(traffic(text))]).toEqual([expected, warnings]);
  });

  test('reads sizes, counts, routing and columns named by option', async () => {
    expect(await flows('from,to,rate,bytes\na,b,5,200\n')).toEqual(['a>b 5×200']);
    expect(await flows('src,dst,messages,total bytes\n0,1,600,6000\n', { seconds: 60 })).toEqual(['0>1 10×10']);
    expect(await flows('src,dst,bytes/s\n0,1,6000\n')).toEqual(['0>1 6×1000']);
    expect(await flows('von,nach,Menge\na,b,7\n', { from: 'von', to: 'nach', rate: 'menge' })).toEqual(['a>b 7']);
    const { value } = await traffic('from,to,rate,routing,within\na,b,1,Sticky,rack\n');
    expect(value.flows).toEqual([{ from: 'a', to: 'b', rate: 1, routing: 'sticky', within: 'rack' }]);
    const listed = await traffic('from,to,rate,routing,within\na,b,1,sticky,"Node, rack"\n');
    expect(listed.value.flows?.[0].within).toEqual(['node', 'rack']);
  });

  test('lets other numbers, or the option, settle the decimal mark', async () => {
    expect(await flows('from;to;rate\na;b;1.234\nb;c;0,5\n')).toEqual(['a>b 1234', 'b>c 0.5']);
    expect(await flows('from;to;rate\na;b;1.234\nb;c;0.5\n')).toEqual(['a>b 1.234', 'b>c 0.5']);
    expect(await flows('from;to;rate\na;b;1,234\n', { decimal: 'point' })).toEqual(['a>b 1234']);
    await expect(traffic('from;to;rate\na;b;1,5\n', { decimal: 'point' })).rejects.toThrow(/^Line 2: .*decimal point/);
  });

  test.each([
    ['from,to,rate\na,b,1.234\n', 'assumed-decimal-point'],
    ['from,to,calls\na,b,1\n', 'counts-as-rates'],
    ['from,to\na,b\n', 'no-rates'],
    ['from,to,rate\na,b,1\na,b,2\n', 'repeated-flows'],
    ['from,to,rate\nCart,b,1\ncart,b,2\n', 'similar-names'],
    ['from,to,rate,day\na,b,1,Monday\n', 'ignored-columns'],
    ['from,to,rate,bytes\na,10,200\n', 'short-row'],
    ['Traffic week 12\na b 1\nb c 2\n', 'possible-title'],
  ])('warns of what it assumed in %j', async (text, code) => {
    expect(await codes(traffic(text))).toEqual([code]);
  });

  test.each([
    ['from;to;rate\na;b;1.234\n', /^Line 2: .*`decimal`/],
    ['from,to,rate\na,b,"1,234"\n', /^Line 2: .*`decimal`/],
    ['from,to,rate\na,b,1\nb,c,1,5\n', /^Line 3: It has 4 cells/],
    ['from,to,rate\n"a\nb",c,1\n\na,b,-2\n', /^Line 5: The rate is "-2"/],
    ['from,to,rate\na,b,0x10\n', /^Line 2: .*not a number/],
    ['from,to,rate\na,b,\n', /^Line 2: The rate is missing/],
    ['from,to,rate\na,b,1\n"a,b,1\nb,c,2\n', /^Line 3: A quote/],
    ['from,to,latency\na,b,1\n', /^Line 1: .*"latency"/],
    ['from,to,count,bytes\na,b,1,2\n', /meanBytes or totalBytes/],
    ['from,source,to,rate\na,b,c,1\n', /Both "from" and "source"/],
    ['von,nach,Menge\na,b,7\n', /^Line 1: No header/],
    ['1,2,5\n2,3,5\n3,1,5\n', /matrix or a list of flows/],
    ['Traffic March 2024\na b 5\nb c 3\n', /^Line 1: "Traffic March 2024" could be a title/],
    ['Traffic,week,12\n\na,b,5\nc,d,3\n', /^Line 1: .* could be a title/],
    ['Ranks run 3\n0 1 5\n1 2 3\n', /^Line 1: .* could be a title/],
  ])('refuses %j', async (text, cause) => {
    await expect(traffic(text)).rejects.toThrow(cause);
  });
});

describe('a matrix', () => {
  test.each([
    ',a,b,c\na,0,1.5,0\nb,2,0,0\nc,0,0,0\n',
    'Traffic\n\nfrom \\ to;A;B;C\na;;1,5;\nb;2;-;\nc;;;\n',
    'task,c,b,a\na,0,1.5,0\nb,0,0,2\nc,0,0,0\n',
    '"a" "b" "c"\n"a" 0 1.5 0\n"b" 2 0 0\n"c" 0 0 0\n',
    'a,b,c\n0,1.5,0\n2,0,0\n0,0,0\n',
    'a,0,1.5,0\nb,2,0,0\nc,0,0,0\n',
    ',a,b,c,Total\na,0,1.5,0,1.5\nb,2,0,0,2\nc,0,0,0,0\nTotal,2,1.5,0,3.5\n',
    ';a;b;c;Summe\na;0;1,5;0;1,5\nb;2;0;0;2\nc;0;0;0;0\nSumme;2;1,5;0;\n',
    'from,a,b,c,All\na,0,1.5,0,1.5\nb,2,0,0,2\nc,0,0,0,0\nAll,2,1.5,0,3.5\n',
    'a,b,c,Total\n0,1.5,0,1.5\n2,0,0,2\n0,0,0,0\n2,1.5,0,3.5\n',
    ',a,b,c\na,x,1.5,0\nb,2,X,0\nc,0,0,x\n',
    'to/from,a,b,c\na,0,2,0\nb,1.5,0,0\nc,0,0,0\n',
  ])('%j', async (text) => {
    expect((await flows(text)).sort()).toEqual(['a>b 1.5', 'b>a 2', 'c>c 0']);
  });

  test.each([
    '0,1.5,0\n2,0,0\n0,0,0\n',
    '0;1,5;0\n2;0;0\n0;0;0\n',
    '0 1.5 0\n2 0 0\n0 0 0',
    ',0,1,2\n0,0,1.5,0\n1,2,0,0\n2,0,0,0\n',
    '0,1,2\n0,1.5,0\n2,0,0\n0,0,0\n',
  ])('numbers its tasks in %j', async (text) => {
    expect(await flows(text)).toEqual(['0>1 1.5', '1>0 2', '2>2 0']);
  });

  test.each([
    [',client,server\nclient,0,5\nserver,1,0\n', ['client>server 5', 'server>client 1']],
    [',split,sum\nsplit,0,5\nsum,0,0\n', ['split>sum 5']],
    ['0,1,1\n1,0,1\n1,1,0\n', ['0>1 1', '0>2 1', '1>0 1', '1>2 1', '2>0 1', '2>1 1']],
  ])('takes no task of %j for a heading or a total', async (text, expected) => {
    expect(await flows(text)).toEqual(expected);
  });

  test.each([
    [',1,2,3,4\n,,5,6,7\n,,,8,9\n,,,,1\n,,,,\n', /^Line 1: The empty cells hide/],
    [',a,b,c\na,0,1,0\nb,2,0,0\nd,0,0,0\n', /^Line 4: "d" has no column/],
    [',a,b,c\na,0,1,0\nb,2,0,0\n', /^Line 1: "c" has a column but no row/],
    [',a,b,c\na,0,1,0\nb,2,0\nc,0,0,0\n', /^Line 3: It has 2 numbers/],
    ['0,1,2,3\n1,0,2\n1,2,0,3\n1,2,3,0\n', /^Line 2: It has 3 numbers/],
    ['0,1,2,3\n1,0,2,3\n', /must be square/],
    ['0,1,2,3\n1,0,5,0\n2,5,0,7\n3,0,7,0\n', /^Line 1: The first row and column could be names/],
    ['0,104,101,230\n104,0,5,0\n101,0,0,7\n230,0,0,0\n', /could be names or rates/],
    ['0,1,2\n1,0,5\n2,0,0\n', /could be names or rates/],
  ])('refuses %j', async (text, cause) => {
    await expect(traffic(text)).rejects.toThrow(cause);
  });

  test('takes numbers for names under a corner that is a word, and for rates where they do not count up', async () => {
    expect(await flows('task,1,2\n1,0,5\n2,0,0\n')).toEqual(['1>2 5']);
    expect(await flows('0,9,4\n9,0,0\n4,0,0\n')).toEqual(['0>1 9', '0>2 4', '1>0 9', '2>0 4']);
  });
});
