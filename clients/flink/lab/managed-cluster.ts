// A cluster that is set up as a platform would: highly available, behind mutual TLS, and with no TaskManager until a
// job needs one. It is configured as native Kubernetes is, and the test starts the TaskManager in place of Kubernetes.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import getPort from 'get-port';
import { Flink } from '../flink.ts';
import { type Cluster, configure, LOOPBACK, type Site, startJava, startJobManager } from './cluster.ts';

export const KEYSTORE_PASSWORD = 'only-for-tests';
export const MOST_SLOTS = 2;

/** One self-signed certificate serves both ends. */
export const certificateIn = (folder: string): Record<'cert' | 'key' | 'keystore', string> => ({
  cert: join(folder, 'cert.pem'),
  key: join(folder, 'key.pem'),
  keystore: join(folder, 'keystore.p12'),
});

async function makeCertificate(folder: string): Promise<object> {
  const { cert, key, keystore } = certificateIn(folder);
  const names = ['-subj', '/CN=flink', '-addext', `subjectAltName=IP:${LOOPBACK}`];
  await execa`openssl req -x509 -newkey rsa:2048 -nodes -days 1 ${names} -keyout ${key} -out ${cert}`;
  await execa`openssl pkcs12 -export -in ${cert} -inkey ${key} -out ${keystore} -passout pass:${KEYSTORE_PASSWORD}`;
  return {
    ...{ enabled: true, 'authentication-enabled': true, keystore, truststore: keystore },
    ...Object.fromEntries(['keystore', 'key', 'truststore'].map((what) => [`${what}-password`, KEYSTORE_PASSWORD])),
  };
}

/** Flink's jar holds a ZooKeeper server. Gives its address. */
async function startZooKeeper(site: Site): Promise<string> {
  const port = await getPort({ host: LOOPBACK });
  const file = join(site.folder, 'zoo.cfg');
  writeFileSync(file, `clientPortAddress=${LOOPBACK}\nclientPort=${port}\ndataDir=${join(site.folder, 'zookeeper')}\n`);
  const main = 'org.apache.flink.shaded.zookeeper3.org.apache.zookeeper.server.ZooKeeperServerMain';
  startJava(site, 'zookeeper', '-Dzookeeper.admin.enableServer=false', main, file);
  return `${LOOPBACK}:${port}`;
}

export async function startManagedCluster(site: Site): Promise<Cluster> {
  mkdirSync(site.folder, { recursive: true });
  const port = await configure(site, {
    'execution.target': 'kubernetes-session',
    'slotmanager.number-of-slots.max': MOST_SLOTS,
    'high-availability.type': 'zookeeper',
    'high-availability.zookeeper.quorum': await startZooKeeper(site),
    'high-availability.storageDir': pathToFileURL(join(site.folder, 'ha')).href,
    'security.ssl.rest': await makeCertificate(site.folder),
  });
  startJobManager(site);
  const { cert, key } = certificateIn(site.folder);
  const tls = { ca: readFileSync(cert), cert: readFileSync(cert), key: readFileSync(key) };
  const flink = new Flink(`https://${LOOPBACK}:${port}`, { tls });
  await site.daemons.waitFor('a leader', () => flink.taskManagers());
  return {
    flink,
    env: { FLINK_URL: flink.url, NODE_EXTRA_CA_CERTS: cert, FLINK_CLIENT_CERT: cert, FLINK_CLIENT_KEY: key },
  };
}
