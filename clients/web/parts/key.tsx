import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { CallerInfo } from '../../../schemas/key.ts';
import { useSession } from '../session.ts';
import { clipped } from '../words.ts';
import { useAction } from '../work.ts';
import { Button } from './controls.tsx';
import { Faults } from './faults.tsx';

export function KeyForm({ onDone }: { onDone?(): void }): VNode {
  const { signIn } = useSession();
  const checking = useAction();
  function submit(form: HTMLFormElement): void {
    const fields = new FormData(form);
    checking.start(async (_, signal) => {
      await signIn(String(fields.get('key')).trim(), fields.has('last'), signal);
      form.reset();
      onDone?.();
    });
  }
  return (
    <form
      class="row key-form"
      onSubmit={(event) => {
        event.preventDefault();
        submit(event.currentTarget);
      }}
    >
      <label class="field">
        API key
        <input name="key" type="password" required autocomplete="off" pattern="\s*[!-~]+\s*" />
      </label>
      <button type="submit" class="primary" aria-disabled={checking.busy}>
        Use key
      </button>
      <label class="check">
        <input name="last" type="checkbox" /> Remember it on this device
      </label>
      {checking.error !== undefined && <Faults error={checking.error}>This key was not kept.</Faults>}
    </form>
  );
}

const Owner = ({ caller: { key, tenant, scopes } }: { caller: CallerInfo }): VNode => (
  <p>
    {key ? <strong>{key.name}</strong> : 'This Berth ignores keys'}: tenant <strong>{tenant}</strong>, scopes{' '}
    <strong>{scopes.join(', ')}</strong>
  </p>
);

export function KeyButton(): VNode {
  const { hasKey, caller, signOut } = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => dialog.current?.close();
  const forget = () => {
    signOut();
    close();
  };
  return (
    <>
      <Button kind="quiet" onClick={() => dialog.current?.showModal()}>
        {caller?.key ? `Key: ${clipped(caller.key.name, 24)}` : hasKey ? 'Key in use' : 'Key'}
      </Button>
      <dialog ref={dialog} aria-label="Your key">
        <h2>Your key</h2>
        {caller && <Owner caller={caller} />}
        {caller === null && <p>Berth does not accept the key in use.</p>}
        <p class="muted">
          <code>berth keys create</code> makes one. It is sent to this Berth alone. Forgetting it signs out every tab.
        </p>
        <KeyForm onDone={close} />
        <div class="row">
          {hasKey && <Button onClick={forget}>Forget the key</Button>}
          <Button onClick={close}>Close</Button>
        </div>
      </dialog>
    </>
  );
}
