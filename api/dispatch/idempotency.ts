// The first answer is stored in the transaction that makes its change, under a unique key. So a crash leaves no
// half-claimed key, and of two processes that race, one commits and the other replays that one's answer.
import type { Statement } from '../../db/database.ts';
import { isConflict } from '../../db/errors.ts';
import { newOwned } from '../../db/ids.ts';
import type { Store } from '../../db/store.ts';
import { sha256 } from '../http/digest.ts';
import { ApiError } from '../http/problem.ts';
import type { Call, Reply } from './route.ts';

const RENEW_EVERY_MS = 1000;
const HELD_MS = 5 * RENEW_EVERY_MS;

type Remember = (reply: Reply) => Promise<Statement[]>;

async function fingerprintOf({ request, mediaType, body }: Call): Promise<string> {
  const { pathname, search } = new URL(request.url);
  return sha256(JSON.stringify([pathname, search, mediaType, await sha256(body)]));
}

export class Idempotency {
  readonly #store: Store;
  /**
   * Until when each key is held. Workers drop a request whose sender has gone, without running its `finally`. Its timer
   * goes with it, so the hold soon lapses and lets the retry in.
   */
  readonly #inFlight = new Map<string, number>();

  constructor(store: Store) {
    this.#store = store;
  }

  async once(key: string, call: Call, answer: (remember: Remember) => Promise<Reply>): Promise<Reply> {
    if (!/^[ -~]{1,255}$/.test(key))
      throw new ApiError('malformed-header', 'Idempotency-Key must be 1 to 255 ASCII characters. A UUID will do.');
    const fingerprint = await fingerprintOf(call);
    const replay = () => this.#replay(key, fingerprint, call);
    const earlier = await replay();
    if (earlier) return earlier;
    const release = this.#hold(key, call);
    try {
      return await answer((reply) => this.#remember(key, fingerprint, call, reply));
    } catch (error) {
      const winner = isConflict(error) && (await replay());
      if (winner) return winner;
      throw error;
    } finally {
      release();
    }
  }

  #hold(key: string, { caller }: Call): () => void {
    const name = JSON.stringify([caller.tenant, key]);
    if ((this.#inFlight.get(name) ?? 0) > Date.now())
      throw new ApiError('in-flight', 'Wait, then send the same request again to get its answer.', {
        'retry-after': '1',
      });
    const renew = () => this.#inFlight.set(name, Date.now() + HELD_MS);
    const timer = setInterval(renew, RENEW_EVERY_MS);
    renew();
    return () => {
      clearInterval(timer);
      this.#inFlight.delete(name);
    };
  }

  async #replay(key: string, fingerprint: string, { caller }: Call): Promise<Reply | undefined> {
    const row = await this.#store.replays.find(caller.tenant, key);
    if (!row) return undefined;
    if (row.fingerprint !== fingerprint)
      throw new ApiError(
        'idempotency-mismatch',
        'This Idempotency-Key was first sent with another path or body. Use a new key for a new request.',
      );
    const body = await this.#store.documents.read(row, 'body');
    return { status: row.status, headers: { ...row.headers, 'idempotent-replayed': 'true' }, body };
  }

  async #remember(key: string, fingerprint: string, { caller }: Call, reply: Reply): Promise<Statement[]> {
    const { documents, replays } = this.#store;
    const row = { ...newOwned('replay', caller), key, fingerprint, status: reply.status, headers: reply.headers ?? {} };
    const body = reply.replayBody ?? reply.body;
    return [...replays.insert(row), ...(body ? documents.insert(row, 'body', await documents.pack(body)) : [])];
  }
}
