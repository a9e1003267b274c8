import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId } from 'preact/hooks';

interface Titled {
  title: string;
  about?: ComponentChildren;
  actions?: ComponentChildren;
}

export function Heading({ title, about, actions }: Titled): VNode {
  useEffect(() => {
    document.title = `${title} · Berth`;
  }, [title]);
  return (
    <div class="heading">
      <div>
        <h1>{title}</h1>
        {about && <p class="muted">{about}</p>}
      </div>
      <div class="row">{actions}</div>
    </div>
  );
}

export function Card({ title, about, actions, children }: Titled & { children: ComponentChildren }): VNode {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <div class="heading">
        <div>
          <h2 id={id}>{title}</h2>
          {about && <p class="muted">{about}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Figure({ name, value, note }: { name: string; value: string; note?: ComponentChildren }): VNode {
  return (
    <div class="figure">
      <dt>{name}</dt>
      <dd>
        <strong>{value}</strong>
        <span class="muted">{note}</span>
      </dd>
    </div>
  );
}

export const Badge = ({ word }: { word: string }): VNode => (
  <span class="badge" data-word={word}>
    {word}
  </span>
);

export const Waiting = ({ children = 'Loading…' }: { children?: ComponentChildren }): VNode => (
  <p class="waiting" role="status">
    {children}
  </p>
);

export const Legend = ({ entries }: { entries: readonly (readonly [name: string, colour: string])[] }): VNode => (
  <ul class="legend">
    {entries.map(([name, colour]) => (
      <li key={name}>
        <i style={{ background: colour }} />
        {name}
      </li>
    ))}
  </ul>
);

export const PALETTE = ['#6f9df0', '#e8a845', '#4bbba5', '#e585a4', '#a88ee8', '#84bd68', '#5cbde0', '#bd9975'];

/** The colour of the nth component or job. It reads on both themes. */
export const colourOf = (index: number): string => PALETTE[index % PALETTE.length];
