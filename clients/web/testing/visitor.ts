import { readFileSync } from 'node:fs';
import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';

const MOST_TABS = 120;

/** One tab, and the few things that a visitor does in it. */
export class Visitor {
  /** Uncaught errors, breaches of the security policy, dialogs, and requests to any other origin. */
  readonly mishaps: string[] = [];

  private constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  static async arrive(browser: Browser, url: string, options: BrowserContextOptions = {}): Promise<Visitor> {
    const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, ...options });
    return Visitor.inNewTab(context, url);
  }

  private static async inNewTab(context: BrowserContext, url: string): Promise<Visitor> {
    const page = await context.newPage();
    const visitor = new Visitor(page, url);
    const note = (mishap: string) => visitor.mishaps.push(mishap);
    page.on('pageerror', (error) => note(error.message));
    page.on('dialog', (dialog) => note(dialog.message()) && dialog.dismiss());
    page.on('request', (request) => new URL(request.url()).origin !== url && note(request.url()));
    await page.exposeFunction('noteMishap', note);
    await page.addInitScript(
      "addEventListener('securitypolicyviolation', (event) => noteMishap(event.violatedDirective))",
    );
    await page.goto(url);
    return visitor;
  }

  secondTab = () => Visitor.inNewTab(this.page.context(), this.url);
  leave = () => this.page.context().close();
  open = (route: string) => this.page.goto(`${this.url}/#/${route}`);
  button = (name: string | RegExp) => this.page.getByRole('button', { name, exact: true });
  press = (name: string | RegExp) => this.button(name).click();
  field = (label: string) => this.page.getByLabel(label, { exact: true });
  link = (name: string) => this.page.getByRole('link', { name, exact: true });
  card = (name: string) => this.page.getByRole('region', { name, exact: true });
  read = (name: string) => this.card(name).innerText();
  alert = () => this.page.getByRole('alert').innerText();
  see = (text: string | RegExp) => this.page.getByText(text).filter({ visible: true }).first().waitFor();
  flip = (choice: string, card: string) => this.card(card).getByRole('radiogroup').getByText(choice).click();

  /** Starts with an empty draft, and drops files on the page as a desktop would. */
  async startWith(files: Record<string, string>): Promise<void> {
    await this.open('');
    await this.card('Files').waitFor();
    if (await this.button('Start afresh').count()) await this.press('Start afresh');
    await this.drop(files);
  }

  async drop(files: Record<string, string>): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, text] of entries) transfer.items.add(new File([text], name));
      return transfer;
    }, Object.entries(files));
    await this.card('Files').dispatchEvent('drop', { dataTransfer });
  }

  /** Presses Tab until the focus is on a control of that name. */
  async tabTo(name: RegExp): Promise<void> {
    const focused = () =>
      this.page.evaluate('(e => e.ariaLabel ?? (e.labels?.[0] ?? e).innerText)(document.activeElement)');
    for (let presses = 0; !name.test(String(await focused()).trim()); presses++) {
      if (presses === MOST_TABS) throw new Error(`Tab does not reach ${name}.`);
      await this.page.keyboard.press('Tab');
    }
  }

  /** The text of the file that a button saves. */
  async download(button: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    return readFileSync(await download.path(), 'utf8');
  }

  /** The id of what the page shows. */
  get id(): string {
    return this.page.url().split('/').at(-1) ?? '';
  }
}
