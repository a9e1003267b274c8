import { join } from 'node:path';
import { Daemons } from '../../testing/daemons.ts';
import { sandboxFolder } from './sandbox.ts';

let instance: Daemons | undefined;

/** The sandbox's daemons. The lab waits and sleeps through them, so that a death ends the test or trial at once. */
export function daemons(): Daemons {
  instance ??= new Daemons(join(sandboxFolder(), 'logs'));
  return instance;
}
