/** The work's result and its CPU time, which other programs disturb less than they do the clock. */
export function withCpuMs<Result>(work: () => Result): { result: Result; ms: number } {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return { result, ms: (user + system) / 1000 };
}
