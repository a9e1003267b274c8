import { expect, test } from 'vitest';
import { locateFaults } from './locate.ts';

const flows = [
  { from: 'web', to: 'cart-db', rate: 1 },
  { from: 'web', to: 'cart', rate: 2 },
];
const YAML = 'flows:\n  - { from: web, to: cart-db, rate: 1 }\n  - { from: web, to: cart, rate: 2 }\n';

async function located(name: string, text: string, pointer: string, fault = '/traffic/1/flows/1/to') {
  const origin = { name, fileName: name, bytes: new TextEncoder().encode(text), pointer };
  const request = { traffic: [{}, { flows }] };
  return (await locateFaults([{ pointer: fault, detail: 'Wrong.' }], request, [origin]))[0].detail;
}

test.each([
  ['a.csv', '# cart\r\nfrom;to;rate\r\nweb;cart-db;1\r\nweb;"cart";2\r\n', '/traffic/1', 4],
  ['a.yaml', YAML, '/traffic/1', 3],
  ['a.json', JSON.stringify({ traffic: { flows } }, null, 1), '/traffic/1', 11],
  ['whole.json', JSON.stringify({ traffic: [{}, { flows }] }, null, 1), '', 13],
])('a fault is traced to its line in %s', async (name, text, pointer, line) => {
  expect(await located(name, text, pointer)).toBe(`${name}: Line ${line}: Wrong.`);
});

test("no line is guessed, and no file is blamed for another's fault", async () => {
  expect(await located('a.csv', 'from,to,rate\n', '/traffic/1', '/traffic/1/flows/1/bytes')).toBe('a.csv: Wrong.');
  expect(await located('a.yaml', YAML, '/traffic/1', '/traffic/10/flows/1/to')).toBe('Wrong.');
});
