/** Hands a file to the browser's downloads. */
export function save(file: File): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const jsonFile = (name: string, body: unknown): File =>
  new File([`${JSON.stringify(body, null, 1)}\n`], `${name}.json`, { type: 'application/json' });
