// The addresses in the sandbox. A node's number is the end of its name, as in `node-3`.

/** The control plane's address, on the bridge that joins the nodes. */
export const BRIDGE_ADDRESS = '10.0.0.1';
export const AGENT_PORT = 9000;
export const POD_PORT = 8080;

const numberOf = (node: string) => Number(/\d*$/.exec(node)?.[0]);

export const nodeAddress = (node: string) => `10.0.0.${10 + numberOf(node)}`;
export const podRange = (node: string) => `10.${100 + numberOf(node)}.0.0/16`;
export const podAddress = (node: string, serial: number) =>
  `10.${100 + numberOf(node)}.${Math.floor(serial / 250)}.${1 + (serial % 250)}`;
