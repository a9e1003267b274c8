import { execa, type Options } from 'execa';

export interface ServerProcess {
  readonly url: string;
  /** All that it has written to stdout and stderr, unless the caller sent that elsewhere. */
  output(): string;
  /** Gives the exit code, or undefined if the signal ended it. */
  stop(signal?: NodeJS.Signals): Promise<number | undefined>;
}

/** Starts a server with exactly the given environment, and waits for it to print "listening on URL", as Berth does. */
export async function startServer(
  file: string,
  args: readonly string[],
  options: Pick<Options, 'cwd' | 'env' | 'stderr'>,
): Promise<ServerProcess> {
  const server = execa(file, args, {
    ...options,
    extendEnv: false,
    all: true,
    buffer: false,
    reject: false,
    // A server gets as long as it needs to shut down, so that a test sees one that hangs.
    forceKillAfterDelay: false,
  });
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    server.all?.on('data', (chunk) => {
      output += chunk;
      const address = /listening on (http:\/\/[^\s"]+)/.exec(String(chunk));
      if (address) resolve(address[1]);
    });
    void server.then(({ exitCode, signal, code }) =>
      reject(new Error(`${[file, ...args].join(' ')} exited with ${exitCode ?? signal ?? code}: ${output}`)),
    );
  });
  return {
    url,
    output: () => output,
    async stop(signal = 'SIGTERM') {
      server.kill(signal);
      return (await server).exitCode;
    },
  };
}
