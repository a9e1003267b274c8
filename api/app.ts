import { type Context, Hono } from 'hono';
import { serveAsset } from './dispatch/assets.ts';
import { createDispatcher } from './dispatch/dispatch.ts';
import { observed } from './dispatch/observe.ts';
import type { Route } from './dispatch/route.ts';
import { ApiError } from './http/problem.ts';
import { ROUTES } from './routes/index.ts';
import type { Services } from './runtime/services.ts';

const honoPath = (path: string): string => path.replace('{id}', ':id');

/** Of one path's routes, the one that takes this method. */
function routeFor(routes: readonly Route[], method: string): Route {
  const wanted = method === 'HEAD' ? 'get' : method.toLowerCase();
  const route = routes.find((candidate) => candidate.method === wanted);
  if (route) return route;
  const methods = routes.map((candidate) => candidate.method.toUpperCase());
  const allow = (methods.includes('GET') ? [...methods, 'HEAD'] : methods).join(', ');
  throw new ApiError('method-not-allowed', `This path takes ${allow}.`, { allow });
}

/** The whole service, on web standards alone. One handler to a path, which Hono calls without building a chain. */
export function createApp(services: Services): Hono {
  const app = new Hono();
  const dispatch = createDispatcher(services);
  for (const path of new Set(ROUTES.map((route) => route.path))) {
    const routes = ROUTES.filter((route) => route.path === path);
    const handle = async (context: Context) => dispatch(routeFor(routes, context.req.method), context);
    app.all(honoPath(path), observed(services.monitor, path, handle));
  }
  app.notFound(observed(services.monitor, 'other', (context) => serveAsset(services, context)));
  return app;
}
