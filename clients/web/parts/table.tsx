import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { whole } from '../words.ts';

/**
 * One page of a long list, and the controls that turn it. This is what keeps the document small. It goes back to the first
 * page when `identity` changes, so by default a list that is edited or refreshed stays on its page.
 */
export function usePages<Item>(
  items: readonly Item[],
  size: number,
  noun: string,
  identity: unknown = items.length,
): [readonly Item[], VNode | null] {
  const [turned, setTurned] = useState({ identity, page: 0 });
  const page = turned.identity === identity ? turned.page : 0;
  const last = Math.ceil(items.length / size) - 1;
  const shown = useMemo(() => items.slice(page * size, (page + 1) * size), [items, page, size]);
  if (last < 1) return [shown, null];
  // Not `disabled`, which would drop the keyboard's focus on reaching an end.
  const turn = (name: string, to: number) => (
    <button type="button" aria-disabled={to === page} onClick={() => setTurned({ identity, page: to })}>
      {name}
    </button>
  );
  const pager = (
    <div key="pager" class="pager row">
      <span class="muted" role="status">
        {whole(page * size + 1)}–{whole(page * size + shown.length)} of {whole(items.length)} {noun}
      </span>
      {turn('Previous', Math.max(0, page - 1))}
      {turn('Next', Math.min(last, page + 1))}
    </div>
  );
  return [shown, pager];
}

export type Column<Row> = readonly [name: string, cell: (row: Row) => ComponentChildren, kind?: 'number' | 'prose'];

interface TableProps<Row> {
  noun: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  pageSize?: number;
}

export function Table<Row>({ noun, rows, columns, pageSize = 12 }: TableProps<Row>): VNode {
  const [shown, pager] = usePages(rows, pageSize, noun);
  return (
    <>
      <div class="scroll">
        <table aria-label={noun}>
          <thead>
            <tr>
              {columns.map(([name, , kind]) => (
                <th key={name} scope="col" class={kind}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, index) => (
              <tr key={index}>
                {columns.map(([name, cell, kind]) => (
                  <td key={name} class={kind} data-name={name}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {pager}
    </>
  );
}

/** Leaves out the columns that would hold only dashes. */
export const known = <Row,>(columns: readonly Column<Row>[], rows: readonly Row[]): Column<Row>[] =>
  columns.filter(([, cell]) => rows.some((row) => cell(row) !== '–'));
