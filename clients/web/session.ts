// The client that every page uses, and the API key behind it.
import { createContext } from 'preact';
import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { CallerInfo } from '../../schemas/key.ts';
import { type Client, createClient, ProblemError } from '../typescript/index.ts';
import { recall, remember } from './storage.ts';

export interface Session {
  client: Client;
  hasKey: boolean;
  /** Whose the key is: null if Berth refuses it, and undefined until it has said. */
  caller: CallerInfo | null | undefined;
  /** Rises whenever all that the page holds must be dropped, because it may be another tenant's. */
  generation: number;
  /** Keeps the key only if Berth accepts it. Unless it is to `last`, it is gone when the tab closes. */
  signIn(key: string, last: boolean, signal: AbortSignal): Promise<void>;
  /** In every tab. */
  signOut(): void;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('No session has been provided.');
  return session;
}

export const needsKey = (error: unknown): boolean => error instanceof ProblemError && error.kind === 'unauthenticated';

const clientWith = (key: string): Client => createClient({ url: new URL('.', location.href).href, key, retries: 1 });

/** A tab's own key holds only until the next sign-out in any tab. So a tab that was asleep then loses it too. */
const lastSignOut = (): string => recall('localStorage', 'signedOut');

function storedKey(): string {
  if (recall('sessionStorage', 'signedOut') !== lastSignOut()) remember('sessionStorage', 'key', '');
  return recall('sessionStorage', 'key') || recall('localStorage', 'key');
}

function storeKey(key: string, last: boolean, signsOthersOut: boolean): void {
  remember('localStorage', 'key', last ? key : '');
  if (signsOthersOut) remember('localStorage', 'signedOut', String(Date.now()));
  remember('sessionStorage', 'key', last ? '' : key);
  remember('sessionStorage', 'signedOut', lastSignOut());
}

type State = Pick<Session, 'caller' | 'generation'> & { key: string };

export function useNewSession(): Session {
  const [state, setState] = useState<State>(() => ({ key: storedKey(), caller: undefined, generation: 0 }));
  const { key, caller, generation } = state;
  const client = useMemo(() => clientWith(key), [key]);
  const latest = useRef(state);
  latest.current = state;
  const startAfresh = (next: string) =>
    setState((old) => ({ key: next, caller: undefined, generation: old.generation + 1 }));

  useEffect(() => {
    const follow = ({ key: item }: StorageEvent) => {
      if (item !== 'berth.signedOut' || !latest.current.key) return;
      const next = storedKey();
      if (next !== latest.current.key) startAfresh(next);
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, []);
  useEffect(() => {
    if (!key || caller !== undefined) return;
    const learn = (known: Session['caller']) => setState((old) => (old.key === key ? { ...old, caller: known } : old));
    client.getCaller().then(learn, (error: unknown) => needsKey(error) && learn(null));
  }, [key]);

  return useMemo(
    () => ({
      client,
      hasKey: key !== '',
      caller,
      generation,
      async signIn(next, last, signal) {
        const checked = await clientWith(next).getCaller({ signal });
        const isReplacing = key !== '' && key !== next;
        const isOtherTenant = isReplacing && caller !== null && caller?.tenant !== checked.tenant;
        storeKey(next, last, isReplacing);
        setState({ key: next, caller: checked, generation: generation + Number(isOtherTenant) });
      },
      signOut() {
        storeKey('', false, true);
        startAfresh('');
      },
    }),
    [state],
  );
}
