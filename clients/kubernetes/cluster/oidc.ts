// The kubeconfig's `auth-provider`: an OpenID Connect token, renewed with its refresh token once it has expired.
import { z } from 'zod';
import { CommandError, EXIT } from '../../cli/failure.ts';
import type { AuthProvider } from './kubeconfig.ts';

const TIMEOUT_MS = 30_000;

/** A token that is no JWT is taken never to expire. */
function expiryOf(token: string): number {
  const claims = Buffer.from(token.split('.')[1] ?? '', 'base64url').toString();
  return Number(/"exp":\s*(\d+)/.exec(claims)?.[1] ?? Infinity) * 1000;
}

async function fetchJson(url: string, body?: URLSearchParams): Promise<unknown> {
  const response = await fetch(url, { method: body ? 'POST' : 'GET', body, signal: AbortSignal.timeout(TIMEOUT_MS) });
  return response.json();
}

/** Stores the new tokens in `config`, since an issuer may accept each refresh token only once. */
async function refresh(config: Record<string, string>): Promise<void> {
  const discovery = `${config['idp-issuer-url'].replace(/\/$/, '')}/.well-known/openid-configuration`;
  const { token_endpoint } = z.object({ token_endpoint: z.string() }).parse(await fetchJson(discovery));
  const grant = new URLSearchParams({
    grant_type: 'refresh_token',
    refresh_token: config['refresh-token'],
    client_id: config['client-id'],
    ...(config['client-secret'] && { client_secret: config['client-secret'] }),
  });
  const Tokens = z.object({ id_token: z.string(), refresh_token: z.string().optional() });
  const tokens = Tokens.parse(await fetchJson(token_endpoint, grant));
  config['id-token'] = tokens.id_token;
  config['refresh-token'] = tokens.refresh_token ?? config['refresh-token'];
}

/** The providers for GKE and AKS have left kubectl, so their stored token is all that can be used. */
export async function tokenOfProvider({ name, config }: AuthProvider): Promise<{ token: string; expiresAt: number }> {
  const stored = (): string | undefined => config?.['id-token'] ?? config?.['access-token'];
  const isStale = (token = stored()): boolean => !token || expiryOf(token) <= Date.now();
  if (name === 'oidc' && config && isStale()) await refresh(config).catch(() => undefined);
  const token = stored();
  if (token && !isStale()) return { token, expiresAt: expiryOf(token) };
  throw new CommandError(
    `The token of the kubeconfig's auth-provider ${name} is missing or has expired, and could not be renewed. ` +
      'Run any kubectl command, which renews it.',
    EXIT.refusedKey,
  );
}
