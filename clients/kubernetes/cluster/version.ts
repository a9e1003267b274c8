/** 34 for `v1.34.3-eks-1` and for `1.34`. */
export function minorVersionOf(version: string | undefined): number | undefined {
  const minor = /^v?1\.(\d+)/.exec(version ?? '')?.[1];
  return minor === undefined ? undefined : Number(minor);
}
