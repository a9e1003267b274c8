// Describes the route table in OpenAPI 3.1. Only `scripts/openapi.ts` and tests load this; the service does not.
import {
  OpenAPIRegistry,
  OpenApiGeneratorV31,
  type ResponseConfig,
  type RouteConfig,
} from '@asteasolutions/zod-to-openapi';
import { z } from 'zod';
import manifest from '../package.json' with { type: 'json' };
import { PROBLEMS, Problem, type ProblemKind } from '../schemas/problem.ts';
import { JobWebhookEvent, WebhookEvent } from '../schemas/webhook.ts';
import { type Answer, type Route, takesIdempotencyKey } from './dispatch/route.ts';
import { JSON_TYPE } from './http/body.ts';
import { ROUTES } from './routes/index.ts';

const DESCRIPTION = `Send a cluster and its observed traffic; get back a placement, a prediction and the reasons.

Requests are strict: an unknown field is refused. Answers may gain fields and values, which clients must accept.
Every error is a problem document. Any body may be sent with \`Content-Encoding: gzip\`.`;

const IDEMPOTENCY_KEY = 'For 24 hours, a request with the same key gets the first answer again, and changes nothing.';

const WEBHOOKS = [
  ['runEnded', 'A queued run has ended', WebhookEvent],
  ['jobDecided', 'A job has a new assignment, or new advice', JobWebhookEvent],
] as const;

function problemsOf(route: Route): ProblemKind[] {
  const { path, scope, body, problems = [] } = route;
  const kinds: ProblemKind[] = [...problems, 'unavailable'];
  if (scope !== 'public') kinds.push('unauthenticated', 'forbidden', 'invalid-request', 'rate-limited');
  if (path.includes('{id}')) kinds.push('not-found');
  if (body) kinds.push('malformed-body', 'too-large', 'unsupported-media-type');
  if (takesIdempotencyKey(route)) kinds.push('malformed-header', 'in-flight');
  return kinds;
}

const PROBLEM_RESPONSES = {
  400: ['Unreadable', 'The body or a header cannot be read.'],
  401: ['Unauthenticated', 'A valid API key is needed.'],
  403: ['Forbidden', 'The key lacks the scope, or a request without a key came from another site.'],
  404: ['NotFound', "Nothing of the caller's has this id."],
  405: ['MethodNotAllowed', 'The path does not take this method.'],
  409: ['Conflict', 'The state of the resource forbids this, or the idempotency key is in use.'],
  413: ['TooLarge', 'The request is past a size limit.'],
  415: ['UnsupportedMediaType', 'The content type or encoding is not supported.'],
  422: ['Unprocessable', 'The request is invalid, or cannot be met. `errors` says where and why.'],
  429: [
    'TooManyRequests',
    'Past the request rate, the queue depth or the bytes in hand. `Retry-After` says when to try again.',
  ],
  500: ['Internal', "A fault of Berth's."],
  503: ['Unavailable', 'The database is full, busy or out of reach. Nothing was changed.'],
} as const;

function contentOf({ schema, example, otherTypes = [] }: Omit<Answer, 'description'>): ResponseConfig['content'] {
  const others = Object.fromEntries(otherTypes.map((type) => [type, { schema: z.string() }]));
  if (schema) return { [JSON_TYPE]: { schema, ...(example !== undefined && { example }) }, ...others };
  return otherTypes.length > 0 ? others : undefined;
}

function headersOf(route: Route): z.ZodObject | undefined {
  const described = Object.entries(route.headers ?? {}).map(([name, text]) => [
    name,
    z.string().optional().describe(text),
  ]);
  const key = z
    .string()
    .regex(/^[!-~]([ -~]{0,253}[!-~])?$/)
    .optional()
    .describe(IDEMPOTENCY_KEY);
  if (takesIdempotencyKey(route)) described.push(['Idempotency-Key', key]);
  return described.length > 0 ? z.object(Object.fromEntries(described)) : undefined;
}

function describe(route: Route): RouteConfig {
  const answers = Object.entries(route.answers).map(([status, answer]) => [
    status,
    { description: answer.description, content: contentOf(answer) },
  ]);
  const problems = problemsOf(route)
    .map((kind) => PROBLEMS[kind].status)
    .map((status) => [status, { $ref: `#/components/responses/${PROBLEM_RESPONSES[status][0]}` }]);
  return {
    operationId: route.id,
    method: route.method,
    path: route.path,
    tags: [route.tag],
    summary: route.summary,
    description: route.description,
    // The empty alternative stands for a service that has no keys yet.
    security: route.scope === 'public' ? [] : [{ apiKey: [route.scope] }, {}],
    request: {
      params: route.path.includes('{id}') ? z.object({ id: z.string() }) : undefined,
      query: route.query instanceof z.ZodObject ? route.query : undefined,
      headers: headersOf(route),
      body: route.body && { required: true, content: contentOf(route.body) ?? {} },
    },
    responses: Object.fromEntries([...answers, ...problems]),
  };
}

export function openApiDocument(): object {
  const registry = new OpenAPIRegistry();
  registry.registerComponent('securitySchemes', 'apiKey', { type: 'http', scheme: 'bearer' });
  const content = { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } };
  for (const [name, description] of Object.values(PROBLEM_RESPONSES))
    registry.registerComponent('responses', name, { description, content });
  for (const route of ROUTES) registry.registerPath(describe(route));
  for (const [id, summary, schema] of WEBHOOKS)
    registry.registerWebhook({
      operationId: id,
      method: 'post',
      path: id,
      summary,
      description: 'Signed as Standard Webhooks lays out. It may arrive more than once, with the same `webhook-id`.',
      request: { body: { required: true, content: { [JSON_TYPE]: { schema } } } },
      responses: {
        '2XX': {
          description: 'Received. 410 disables the webhook. Any other answer is retried, after its `Retry-After`.',
        },
      },
    });
  return new OpenApiGeneratorV31([...registry.definitions, Problem]).generateDocument({
    openapi: '3.1.0',
    info: {
      title: 'Berth',
      version: manifest.version,
      description: DESCRIPTION,
      license: { name: manifest.license, identifier: manifest.license },
    },
    servers: [{ url: '/' }],
  });
}
