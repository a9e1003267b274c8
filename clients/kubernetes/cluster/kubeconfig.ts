// Which cluster the user has named, and as whom: from kubeconfig files, or from the pod that this runs in.
import { readFile } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import { delimiter, dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { CommandError } from '../../cli/failure.ts';

export interface ClusterFlags {
  kubeconfig?: string;
  context?: string;
  inCluster?: boolean;
}

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

const text = z.string().nullish();

const Cluster = z.object({
  server: text,
  'certificate-authority': text,
  'certificate-authority-data': text,
  'insecure-skip-tls-verify': z.boolean().nullish(),
  'tls-server-name': text,
  'proxy-url': text,
});

const Exec = z.object({
  apiVersion: text,
  command: z.string(),
  args: z.array(z.coerce.string()).nullish(),
  env: z.array(z.object({ name: z.string(), value: z.coerce.string() })).nullish(),
  installHint: text,
  provideClusterInfo: z.boolean().nullish(),
});
export type Exec = z.infer<typeof Exec>;

const AuthProvider = z.object({ name: text, config: z.record(z.string(), z.coerce.string()).nullish() });
export type AuthProvider = z.infer<typeof AuthProvider>;

const User = z.object({
  'client-certificate': text,
  'client-certificate-data': text,
  'client-key': text,
  'client-key-data': text,
  token: text,
  tokenFile: text,
  'token-file': text,
  username: text,
  password: text,
  as: text,
  'as-groups': z.array(z.string()).nullish(),
  exec: Exec.nullish(),
  'auth-provider': AuthProvider.nullish(),
});

const Kubeconfig = z.object({
  'current-context': text,
  clusters: z.array(z.object({ name: z.string(), cluster: Cluster })).nullish(),
  users: z.array(z.object({ name: z.string(), user: User.nullish() })).nullish(),
  contexts: z.array(z.object({ name: z.string(), context: z.object({ cluster: text, user: text }) })).nullish(),
});
type Kubeconfig = z.infer<typeof Kubeconfig>;

export interface Context {
  readonly server: string;
  readonly cluster: z.infer<typeof Cluster>;
  readonly user: z.infer<typeof User>;
}

/** Paths in a kubeconfig are relative to its own folder. */
function resolvePaths({ clusters, users }: Kubeconfig, folder: string): void {
  for (const { cluster } of clusters ?? [])
    cluster['certificate-authority'] &&= resolve(folder, cluster['certificate-authority']);
  for (const { user } of users ?? []) {
    for (const field of ['client-certificate', 'client-key', 'tokenFile', 'token-file'] as const)
      if (user?.[field]) user[field] = resolve(folder, user[field]);
    if (user?.exec && /[/\\]/.test(user.exec.command)) user.exec.command = resolve(folder, user.exec.command);
  }
}

async function readKubeconfig(path: string): Promise<Kubeconfig> {
  try {
    const { success, data, error } = Kubeconfig.safeParse(
      parse(await readFile(path, 'utf8'), { logLevel: 'error' }) ?? {},
    );
    if (!success) throw new Error(`in \`${error.issues[0].path.join('.')}\`: ${error.issues[0].message}`);
    resolvePaths(data, dirname(path));
    return data;
  } catch (error) {
    // The parser's later lines quote the file, which holds credentials.
    throw new CommandError(`Cannot read the kubeconfig ${path}: ${(error as Error).message.split('\n')[0]}`);
  }
}

function contextOfPod(): Context {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = '443' } = process.env;
  if (!host) throw new CommandError('--in-cluster works only in a pod, and KUBERNETES_SERVICE_HOST is not set.');
  return {
    server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`,
    cluster: { 'certificate-authority': `${SERVICE_ACCOUNT}/ca.crt` },
    user: { tokenFile: `${SERVICE_ACCOUNT}/token` },
  };
}

/** Unlike kubectl, it tries neither the home folder nor localhost. */
export async function contextOf({ kubeconfig, context, inCluster }: ClusterFlags): Promise<Context> {
  if (inCluster && (kubeconfig ?? context) !== undefined)
    throw new CommandError('--in-cluster takes the place of --kubeconfig and --context. Give one or the other.');
  if (inCluster) return contextOfPod();
  const named = kubeconfig === undefined ? (process.env.KUBECONFIG ?? '').split(delimiter) : [kubeconfig];
  const files = await Promise.all(named.filter(Boolean).map(readKubeconfig));
  if (files.length === 0)
    throw new CommandError('Name the cluster with --kubeconfig, KUBECONFIG or --in-cluster. Berth never guesses one.');
  // As in kubectl, the first file to define a name wins.
  const contexts = files.flatMap((file) => file.contexts ?? []);
  const wanted = context ?? files.map((file) => file['current-context']).find(Boolean);
  const chosen = contexts.find(({ name }) => name === wanted)?.context;
  const cluster = files.flatMap((file) => file.clusters ?? []).find(({ name }) => name === chosen?.cluster)?.cluster;
  const user = files.flatMap((file) => file.users ?? []).find(({ name }) => name === chosen?.user)?.user;
  if (cluster?.server) return { server: cluster.server.replace(/\/$/, ''), cluster, user: user ?? {} };
  const names = contexts.map(({ name }) => name).join(', ') || 'none';
  throw new CommandError(`Choose one of the kubeconfig's contexts with --context. It has: ${names}.`);
}
