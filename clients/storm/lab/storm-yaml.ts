import { join } from 'node:path';
import { HUB_ADDRESS, type LabNode, LINK_MBPS, NODE_CORES } from './nodes.ts';

export type Conf = Readonly<Record<string, unknown>>;

export const BERTH_PORT = 8780;
export const QUICK_JVM = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xss512k'];

/** The lines that docs/speed-up-storm.md tells a user to add. */
const PLUGIN: Conf = {
  'storm.scheduler': 'berth.storm.BerthScheduler',
  'topology.auto.task.hooks': ['berth.storm.TrafficHook'],
  'berth.url': `http://${HUB_ADDRESS}:${BERTH_PORT}`,
};

/** Storm's timers, shortened so that a topology starts and stops in seconds. */
const SHORT_TIMERS: Conf = {
  'nimbus.monitor.freq.secs': 1,
  'supervisor.monitor.frequency.secs': 1,
  'supervisor.worker.shutdown.sleep.secs': 1,
  'storm.nimbus.retry.times': 0,
  'storm.messaging.netty.min_wait_ms': 50,
  'storm.messaging.netty.max_wait_ms': 100,
  'storm.daemon.metrics.reporter.plugins': [],
};

/** By default an idle executor wakes a thousand times, and then every millisecond. That would eat a node this small. */
const NO_SPINNING: Conf = {
  'topology.spout.wait.progressive.level3.sleep.millis': 2,
  'topology.bolt.wait.progressive.level3.sleep.millis': 2,
  'topology.bolt.wait.progressive.level2.count': 0,
  'topology.backpressure.wait.progressive.level2.count': 0,
};

/** For topologies that take turns: nothing gives up on a worker that has been stopped, and none is replanned. */
export const TAKING_TURNS: Conf = {
  'storm.scheduler': 'berth.lab.SchedulerSwitch',
  'storm.zookeeper.session.timeout': 900_000,
  'nimbus.task.timeout.secs': 900,
  'supervisor.worker.timeout.secs': 900,
  'worker.max.timeout.secs': 900,
  'topology.message.timeout.secs': 900,
};

export function clusterConf(folder: string): Conf {
  return {
    ...PLUGIN,
    ...SHORT_TIMERS,
    ...NO_SPINNING,
    'storm.zookeeper.servers': [HUB_ADDRESS],
    'nimbus.seeds': [HUB_ADDRESS],
    'storm.local.hostname': 'nimbus',
    'storm.local.dir': join(folder, 'nimbus'),
    'storm.metricstore.rocksdb.location': join(folder, 'metrics'),
    'worker.childopts': '-Xmx%HEAP-MEM%m -XX:+UseSerialGC -XX:-UsePerfData',
    'worker.metrics': {},
  };
}

/** The ports of one node: a set for each lane, numbered as SchedulerSwitch.java expects. */
const portsOf = (node: LabNode, lanes: number): number[] =>
  Array.from({ length: lanes * node.slots }, (_, at) => 6700 + 10 * Math.floor(at / node.slots) + (at % node.slots));

export function supervisorConf(folder: string, node: LabNode, lanes: number): Conf {
  return {
    'storm.local.hostname': node.id,
    'storm.local.dir': join(folder, node.id),
    'supervisor.slots.ports': portsOf(node, lanes),
    'supervisor.cpu.capacity': NODE_CORES * 100,
    'supervisor.memory.capacity.mb': node.memoryMb,
    'supervisor.scheduler.meta': { 'berth.network.mbps': String(LINK_MBPS) },
  };
}
