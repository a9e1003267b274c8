// Where Flink is, and what to show it, from the flag and the environment.
import { readFileSync } from 'node:fs';
import { createSecureContext, type SecureContextOptions } from 'node:tls';
import { CommandError } from '../cli/failure.ts';
import { Flink } from './flink.ts';

/** A PEM certificate with its key, in one file or two, or a PKCS #12 keystore such as Flink's own clients use. */
function clientCertificate(url: string): SecureContextOptions | undefined {
  const { FLINK_CLIENT_CERT: cert, FLINK_CLIENT_KEY: key, FLINK_CLIENT_KEY_PASSWORD: passphrase } = process.env;
  if (!cert && !key) return undefined;
  if (!cert) throw new CommandError('FLINK_CLIENT_KEY needs its certificate. Set FLINK_CLIENT_CERT too.');
  if (!/^https:/i.test(url))
    throw new CommandError("FLINK_CLIENT_CERT is set, so Flink's address must start with https.");
  try {
    const content = readFileSync(cert);
    const isPem = content.includes('-----BEGIN');
    const options = { passphrase, ...(isPem ? { cert: content, key: readFileSync(key || cert) } : { pfx: content }) };
    // Otherwise a bad file would show only as a Flink that does not answer.
    createSecureContext(options);
    return options;
  } catch (error) {
    throw new CommandError(
      `The client certificate cannot be used (${(error as Error).message}). FLINK_CLIENT_CERT names a PEM or PKCS #12 ` +
        'file, FLINK_CLIENT_KEY a PEM key that is apart from it, and FLINK_CLIENT_KEY_PASSWORD is the password of either.',
    );
  }
}

export function connect({ flinkUrl }: { flinkUrl?: string }): Flink {
  const url = flinkUrl ?? process.env.FLINK_URL ?? '';
  if (!/^https?:\/\/[^/@?#]+(\/[^?#]*)?$/i.test(url) || !URL.canParse(url))
    throw new CommandError(
      'Give --flink-url or FLINK_URL: an address like http://localhost:8081. A password goes in FLINK_AUTHORIZATION.',
    );
  const authorization = process.env.FLINK_AUTHORIZATION?.trim();
  if (authorization && !/^[ -~]+$/.test(authorization))
    throw new CommandError('FLINK_AUTHORIZATION has a line break or a stray character in it.');
  return new Flink(url, { authorization, tls: clientCertificate(url) });
}
