import { existsSync } from 'node:fs';
import { execaSync } from 'execa';

/** Makes a virtual environment in this folder, if there is none, and installs the requirements into it. */
export function pythonEnvironment(folder: string, requirements: string): void {
  if (!existsSync(`${folder}/bin/pip`)) execaSync('python3', ['-m', 'venv', folder], { stdio: 'inherit' });
  const pip = ['install', '--quiet', '--disable-pip-version-check', '-r', requirements];
  execaSync(`${folder}/bin/pip`, pip, { stdio: 'inherit' });
}
