import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import type { Runtime } from '../../../api/testing/runtimes.ts';
import { TestService } from '../../../api/testing/service.ts';
import { launchChromium } from '../../../scripts/browser.ts';
import { Visitor } from './visitor.ts';

export const example = (path: string): string => readFileSync(`examples/${path}`, 'utf8');

/** A Berth, a browser and one visitor, for the tests of a file or of a `describe`. Any mishap fails its test. */
export class Visit {
  readonly berth: TestService;
  browser!: Browser;
  user!: Visitor;

  constructor(runtime: Runtime) {
    this.berth = new TestService(runtime);
    beforeAll(async () => {
      [this.browser] = await Promise.all([launchChromium(), this.berth.start()]);
      this.user = await Visitor.arrive(this.browser, this.berth.url);
    });
    afterEach(() => expect(this.user.mishaps.splice(0)).toEqual([]));
    afterEach(async ({ task }) => {
      const folder = process.env.SCREENSHOTS;
      const path = `${folder}/${task.name.slice(0, 60).replace(/\W+/g, '-')}.png`;
      if (folder) await this.user.page.screenshot({ path, fullPage: true });
    });
    afterAll(() => Promise.all([this.browser?.close(), this.berth.dispose()]));
  }

  /** Stores something through the API, opens its page, and gives the answer. */
  show = async (section: string, body: unknown) => {
    const made = await this.berth.post(`/v1/${section}`, body);
    expect(made.status, made.text).toBe(201);
    await this.user.open(`${section}/${made.body.id}`);
    return made.body;
  };
}
