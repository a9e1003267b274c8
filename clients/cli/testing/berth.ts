import { execa } from 'execa';

interface Options {
  stdin?: string | Uint8Array;
  env?: Record<string, string>;
}

/** Starts the built command, with none of the developer's own BERTH_ variables. */
export function startBerth(args: string[], { stdin = '', env = {} }: Options = {}) {
  const options = { env, extendEnv: false, input: stdin, stripFinalNewline: false, reject: false };
  const child = execa(process.execPath, ['dist/berth.js', ...args], options);
  const ended = child.then(({ exitCode, stdout, stderr }) => ({ code: exitCode, stdout, stderr }));
  return { child, ended };
}

export const berth = (args: string[], options?: Options) => startBerth(args, options).ended;
