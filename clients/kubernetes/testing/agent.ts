// Stands in for all the containers of one node. It opens real connections from their addresses, and counts the bytes
// that arrive at them. It knows nothing of routing.
import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer } from 'node:net';
import { json } from 'node:stream/consumers';
import { AGENT_PORT, POD_PORT } from './network.ts';

export interface Order {
  readonly from: string;
  /** A Service's cluster IP. */
  readonly to: string;
  readonly connections: number;
  readonly bytes: number;
}

const AT_ONCE = 8;

/** By `sender receiver` addresses. */
let received: Record<string, number> = {};

createServer((socket) => {
  const pair = `${socket.remoteAddress} ${socket.localAddress}`;
  socket.on('data', ({ length }) => {
    received[pair] = (received[pair] ?? 0) + length;
  });
}).listen(POD_PORT, '0.0.0.0');

/** The receiver closes only after it has counted, so the counts are whole when this ends. */
async function send(orders: readonly Order[]) {
  const queue = orders.flatMap((order) => Array<Order>(order.connections).fill(order));
  async function work() {
    for (let order = queue.pop(); order; order = queue.pop())
      await once(
        connect({ host: order.to, port: POD_PORT, localAddress: order.from }).end(Buffer.alloc(order.bytes)).resume(),
        'close',
      );
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

createHttpServer(async (request, response) => {
  if (request.method === 'POST') await send((await json(request)) as Order[]);
  response.setHeader('connection', 'close').end(JSON.stringify(received));
  if (request.method === 'DELETE') received = {};
}).listen(AGENT_PORT, '0.0.0.0');
