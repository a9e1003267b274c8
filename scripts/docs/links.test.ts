import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { anchorsIn, PAGES, relativeLinksIn } from './markdown.ts';

const read = (path: string): string => readFileSync(path, 'utf8');

function resolves(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const target = path === '' ? page : join(dirname(page), path);
  return existsSync(target) && (anchor === undefined || anchorsIn(read(target)).has(anchor));
}

test('every relative link and anchor in the manual resolves', () => {
  const links = PAGES.flatMap((page) => relativeLinksIn(read(page)).map((link) => [page, link]));
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(links.filter(([page, link]) => !resolves(page, link))).toEqual([]);
});

test('the README links to every page', () => {
  const linked = relativeLinksIn(read('README.md')).map((link) => link.split('#')[0]);
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual(['README.md']);
});
