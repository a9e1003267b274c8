// Turns a kubeconfig's cluster and user into the options of an HTTPS request.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { Agent } from 'node:http';
import type { RequestOptions } from 'node:https';
import { text } from 'node:stream/consumers';
import { HttpProxyAgent, HttpsProxyAgent } from 'hpagent';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { z } from 'zod';
import { CommandError, EXIT } from '../../cli/failure.ts';
import type { Context, Exec } from './kubeconfig.ts';
import { tokenOfProvider } from './oidc.ts';

interface Issued {
  readonly token?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly expiresAt: number;
}

/** A credential is renewed this long before it expires. */
const MARGIN_MS = 30_000;

const ExecCredential = z.object({
  status: z.object({
    token: z.string().optional(),
    clientCertificateData: z.string().optional(),
    clientKeyData: z.string().optional(),
    expirationTimestamp: z.string().nullish(),
  }),
});

async function pemOf(data?: string | null, path?: string | null): Promise<Buffer | undefined> {
  if (data) return Buffer.from(data, 'base64');
  return path ? readFile(path) : undefined;
}

/** Runs a credential plug-in, such as `aws eks get-token` or `gke-gcloud-auth-plugin`. */
async function runPlugin(exec: Exec, { cluster }: Context): Promise<Issued> {
  const { apiVersion, command, args, env, installHint, provideClusterInfo } = exec;
  const interactive = process.stdin.isTTY === true;
  const info = { apiVersion, kind: 'ExecCredential', spec: { interactive, ...(provideClusterInfo && { cluster }) } };
  const variables = Object.fromEntries((env ?? []).map(({ name, value }) => [name, value]));
  const plugin = spawn(command, args ?? [], {
    env: { ...process.env, ...variables, KUBERNETES_EXEC_INFO: JSON.stringify(info) },
    stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'inherit'],
  });
  const failure = (cause: string): CommandError =>
    new CommandError(`The kubeconfig's command ${command} ${cause}`.trim(), EXIT.refusedKey);
  const [output, [code]] = await Promise.all([text(plugin.stdout), once(plugin, 'close')]).catch(() => {
    throw failure(`could not be started. ${installHint ?? ''}`);
  });
  if (code !== 0) throw failure(`failed with exit code ${code}.`);
  try {
    const { status } = ExecCredential.parse(JSON.parse(output));
    const expiresAt = status.expirationTimestamp ? Date.parse(status.expirationTimestamp) : Infinity;
    return { token: status.token, cert: status.clientCertificateData, key: status.clientKeyData, expiresAt };
  } catch {
    throw failure('did not print an ExecCredential.');
  }
}

export class Credentials {
  readonly #context: Context;
  #issued: Issued | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Files are read each time, since the kubelet rotates a pod's token. */
  async options(): Promise<RequestOptions> {
    const { cluster, user } = this.#context;
    const issued = await this.#issue();
    const tokenFile = user.tokenFile ?? user['token-file'];
    const token = user.token || (tokenFile ? (await readFile(tokenFile, 'utf8')).trim() : issued?.token);
    const tls = {
      ca: await pemOf(cluster['certificate-authority-data'], cluster['certificate-authority']),
      cert: issued?.cert ?? (await pemOf(user['client-certificate-data'], user['client-certificate'])),
      key: issued?.key ?? (await pemOf(user['client-key-data'], user['client-key'])),
      ...(cluster['tls-server-name'] && { servername: cluster['tls-server-name'] }),
      ...(cluster['insecure-skip-tls-verify'] && { rejectUnauthorized: false }),
    };
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(user.as && { 'impersonate-user': user.as, 'impersonate-group': user['as-groups'] ?? [] }),
    };
    const auth = user.username ? `${user.username}:${user.password ?? ''}` : undefined;
    return { ...tls, headers, auth, agent: this.#proxyAgent() };
  }

  async #issue(): Promise<Issued | undefined> {
    const { exec, 'auth-provider': provider } = this.#context.user;
    if (this.#issued && this.#issued.expiresAt - MARGIN_MS > Date.now()) return this.#issued;
    if (exec) this.#issued = await runPlugin(exec, this.#context);
    else if (provider) this.#issued = await tokenOfProvider(provider);
    return this.#issued;
  }

  #proxyAgent(): Agent | undefined {
    const { server, cluster } = this.#context;
    const proxy = cluster['proxy-url'];
    if (!proxy) return undefined;
    if (proxy.startsWith('socks')) return new SocksProxyAgent(proxy);
    return server.startsWith('http:') ? new HttpProxyAgent({ proxy }) : new HttpsProxyAgent({ proxy });
  }
}
