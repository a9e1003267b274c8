// The entry of the thread that makes a server's writes, and so waits for the disk and for the write lock.
import Sqlite from 'better-sqlite3';
import { workerData } from 'piscina';
import { committer } from './connection.ts';

const connection = new Sqlite(workerData, { fileMustExist: true });

export default committer(connection);

export const close = (): void => void connection.close();
