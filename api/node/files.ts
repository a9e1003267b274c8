// The files that `scripts/build.ts` puts beside the bundle.
import { readFile } from 'node:fs/promises';

const runsFromSource = import.meta.url.endsWith('.ts');
const DIST = new URL(runsFromSource ? '../../dist/' : './', import.meta.url);

export const THREAD_FILE = new URL('thread.js', DIST);
export const WRITER_FILE = new URL('writer.js', DIST);

export const readAsset = (path: string): Promise<Uint8Array | undefined> =>
  readFile(new URL(`public${path}`, DIST)).catch(() => undefined);
