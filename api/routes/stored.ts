// What all stored resources share: how one is saved, and the routes that get, list and delete it.
import type { z } from 'zod';
import { newOwned, type Owned } from '../../db/ids.ts';
import type { ResourceRow } from '../../db/resources.ts';
import { pageOf } from '../../schemas/page.ts';
import { ListQuery, type Stored } from '../../schemas/resource.ts';
import type { NewResource } from '../compute/new-resource.ts';
import { type Call, defineRoute, deleted, ok, type Reply, type Route } from '../dispatch/route.ts';
import { encodeJson, isoTime, merged } from '../http/json.ts';
import { ApiError, notFound } from '../http/problem.ts';
import { contentOf, mergedContent } from '../http/streamed.ts';

export interface ResourceType {
  /** One word in lower case, such as `cluster`. It is stored, and starts each id. */
  readonly kind: string;
  /** Its path under `/v1/`. */
  readonly plural: string;
  /** `Stored` with a `summary`. */
  readonly item: z.ZodType;
  /** The item, with the fields of the content beside its own. */
  readonly whole: z.ZodType;
  /** The answer to a POST leaves the content out, since the sender has just sent it. */
  readonly isInput?: boolean;
}

export const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

export function presentStored(row: Owned & Pick<Stored, 'name' | 'job'>): Stored {
  return { id: row.id, name: row.name, job: row.job, createdAt: isoTime(row.createdAt), createdBy: row.createdBy };
}

const present = (row: ResourceRow) => ({ ...presentStored(row), summary: row.summary });

export async function findResource({ services, target }: Call, { kind }: ResourceType): Promise<ResourceRow> {
  const row = await services.store.resources.find(kind, target);
  if (!row) throw notFound(kind, target.id);
  return row;
}

/** The 201 that stores a resource. */
export async function created(
  { services, caller }: Call,
  type: ResourceType,
  { name, job, summary, content, attachments }: NewResource,
  owned = newOwned(type.kind, caller),
): Promise<Reply & Required<Pick<Reply, 'change'>>> {
  const { resources, documents } = services.store;
  const row = { ...owned, kind: type.kind, name: name ?? null, job: job ?? null, summary };
  const writes = [resources.insert(row)];
  for (const [document, bytes] of Object.entries({ content, ...attachments }))
    writes.push(...documents.insert(row, document, await documents.pack(bytes)));
  return {
    status: 201,
    headers: { location: `/v1/${type.plural}/${row.id}` },
    body: type.isInput ? encodeJson(present(row)) : merged(present(row), content),
    change: { subject: row.id, writes },
  };
}

/** Gets the request that is kept with a result. */
export const requestRoute = (type: ResourceType, schema: z.ZodType, document = 'request'): Route =>
  defineRoute({
    id: `get${capitalised(type.kind)}Request`,
    method: 'get',
    path: `/v1/${type.plural}/{id}/request`,
    scope: 'read',
    tag: capitalised(type.plural),
    summary: `Get what a ${type.kind} was made from`,
    answers: { 200: { description: 'The request, with every input inline. It can be sent again.', schema } },
    async handle(call) {
      const request = await call.services.store.documents.open(await findResource(call, type), document);
      if (!request)
        throw new ApiError(
          'not-found',
          `This ${type.kind} has no stored request: it is not planned, or an earlier release stored it.`,
        );
      return { status: 200, ...(await contentOf(request)) };
    },
  });

/** List, get and delete. */
export function storedRoutes(type: ResourceType): Route[] {
  const { kind, plural } = type;
  const tag = capitalised(plural);
  const list = defineRoute({
    id: `list${tag}`,
    method: 'get',
    path: `/v1/${plural}`,
    scope: 'read',
    tag,
    summary: `List ${plural}`,
    query: ListQuery,
    answers: { 200: { description: `A page of ${plural}, without their content.`, schema: pageOf(type.item) } },
    async handle({ services, caller, query }) {
      const page = await services.store.resources.list(kind, caller.tenant, query);
      return ok({ ...page, items: page.items.map(present) });
    },
  });
  const get = defineRoute({
    id: `get${capitalised(kind)}`,
    method: 'get',
    path: `/v1/${plural}/{id}`,
    scope: 'read',
    tag,
    summary: `Get one ${kind}`,
    answers: { 200: { description: `The ${kind}.`, schema: type.whole } },
    async handle(call) {
      const row = await findResource(call, type);
      const content = await call.services.store.documents.open(row, 'content');
      if (!content) throw notFound(kind, row.id);
      return { status: 200, ...(await mergedContent(present(row), content)) };
    },
  });
  const remove = defineRoute({
    id: `delete${capitalised(kind)}`,
    method: 'delete',
    path: `/v1/${plural}/{id}`,
    scope: 'write',
    tag,
    summary: `Delete one ${kind}`,
    answers: { 204: { description: 'It is deleted. No run is changed by that.' } },
    async handle(call) {
      const row = await findResource(call, type);
      return deleted(row.id, call.services.store.resources.delete(row));
    },
  });
  return [list, get, remove];
}
