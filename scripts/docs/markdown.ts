// Reads the manual's pages, as far as their tests need: fenced blocks, links and the anchors of headings.
import { readdirSync } from 'node:fs';

export const PAGES = [
  'README.md',
  'examples/README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const FENCED = /^ *```(\w*)\n([\s\S]*?)^ *```$/gm;

export interface Example {
  readonly commands: readonly string[];
  /** The `text` block that follows it with no prose between, if there is one. */
  readonly output?: string;
}

/** Each `sh` block. */
export function examplesIn(page: string): Example[] {
  const blocks = [...page.matchAll(FENCED)];
  return blocks.flatMap(({ 0: whole, 1: language, 2: body, index }, at) => {
    if (language !== 'sh') return [];
    const next = blocks.at(at + 1);
    const between = page.slice(index + whole.length, next?.index).replace(/<!--.*?-->/g, '');
    const lines = body.replaceAll('\\\n', '').split('\n');
    const commands = lines.map((line) => line.trim()).filter((line) => line !== '' && !line.startsWith('#'));
    return [{ commands, output: next?.[1] === 'text' && between.trim() === '' ? next[2] : undefined }];
  });
}

/** The targets of links and images, less those that have a scheme. */
export function relativeLinksIn(page: string): string[] {
  const prose = page.replace(FENCED, '').replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\(([^)\s]+)/g)].map(([, target]) => target).filter((target) => !/^\w+:/.test(target));
}

/** As GitHub makes them, with a number after a repeated heading. */
export function anchorsIn(page: string): Set<string> {
  const anchors = new Set<string>();
  for (const [, heading] of page.replace(FENCED, '').matchAll(/^#+ (.*)$/gm)) {
    const slug = heading
      .toLowerCase()
      .replace(/\]\([^)]*\)|[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}
