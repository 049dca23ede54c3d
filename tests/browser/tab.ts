// A browser tab with one of the sites that scripts/test builds. Each is in a subdirectory of the host.

import assert from "node:assert/strict";
import path from "node:path";
import { after, type TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import type { BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { PNG } from "pngjs";
import { launchChromium } from "../../web/chromium.ts";
import { serveDirectory } from "../../web/static_server.ts";
import { type Report, TARGET_DIRECTORY } from "./desktop.ts";

declare global {
  /** The number of draw calls so far, counted outside the program. */
  var drawCount: number;
}

export const SITES_DIRECTORY = path.join(TARGET_DIRECTORY, "web-tests");
export const LAST_REPLAY_KEY = "quadcade/replays/last.json";
/** With a tick limit, a run has no title card, and does not pause on a slow frame. */
export const NO_TITLE_CARD = "ticks=1000000";
const TIMEOUT_MS = 120_000;
/** Small, since SwiftShader's cost is per pixel. */
const VIEWPORT = { width: 640, height: 360 };

const browser = await launchChromium();
const { server, url: hostUrl } = await serveDirectory(SITES_DIRECTORY);
after(async () => {
  await browser.close();
  server.close();
});

function countDrawCalls(): void {
  globalThis.drawCount = 0;
  const methods = [
    [WebGL2RenderingContext, "drawArraysInstanced"],
    [GPURenderPassEncoder, "draw"],
  ] as const;
  for (const [{ prototype }, name] of methods) {
    const apply: ProxyHandler<() => void>["apply"] = (...call) => {
      globalThis.drawCount++;
      return Reflect.apply(...call);
    };
    Reflect.set(prototype, name, new Proxy(Reflect.get(prototype, name), { apply }));
  }
}

/** Returns the first truthy result of `poll`. */
export async function waitUntil<T>(
  description: string,
  poll: () => T | Promise<T>,
): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await setTimeout(50)) {
    const result = await poll();
    if (result) return result;
  }
  assert.fail(`timed out waiting until ${description}`);
}

/** A profile with empty storage, which is closed after the test. */
export async function createProfile(
  test: TestContext,
  options: BrowserContextOptions = {},
): Promise<BrowserContext> {
  const profile = await browser.newContext({ viewport: VIEWPORT, ...options });
  test.after(() => profile.close());
  profile.setDefaultTimeout(TIMEOUT_MS);
  await profile.addInitScript(countDrawCalls);
  return profile;
}

export function getPixel(image: PNG, x: number, y: number): number {
  return image.data.readUIntBE(4 * (Math.floor(y) * image.width + Math.floor(x)), 3);
}

export class Tab {
  readonly page: Page;
  readonly consoleLines: string[] = [];

  constructor(page: Page) {
    this.page = page;
    page.on("console", (message) => this.consoleLines.push(message.text()));
  }

  /** Does not wait for the program. */
  static async navigate(profile: BrowserContext, query: string, site = "arcade"): Promise<Tab> {
    const tab = new Tab(await profile.newPage());
    await tab.page.goto(`${hostUrl}${site}/index.html?${query}`);
    return tab;
  }

  static async open(profile: BrowserContext, query: string, site = "arcade"): Promise<Tab> {
    const tab = await Tab.navigate(profile, query, site);
    await tab.waitUntilReady();
    return tab;
  }

  async waitUntilReady(): Promise<void> {
    await this.page.locator("#loading").waitFor({ state: "hidden" });
    assert.deepEqual(await this.page.locator("#message.error p").allTextContents(), []);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.waitUntilReady();
  }

  getDrawCount(): Promise<number> {
    return this.page.evaluate(() => drawCount);
  }

  /** Frames are at most as frequent as ticks, so a running game advances. */
  async waitForFrames(frameCount: number): Promise<void> {
    const expectedCount = (await this.getDrawCount()) + frameCount;
    await this.page.waitForFunction((count) => drawCount >= count, expectedCount);
  }

  async waitForConsoleLine(pattern: RegExp): Promise<string> {
    return waitUntil(`the console has ${pattern}`, () =>
      this.consoleLines.find((line) => pattern.test(line)),
    );
  }

  waitForReportLine(): Promise<string> {
    return this.waitForConsoleLine(/^\{"game"/);
  }

  /** Sends the event of a tab that is being closed, which ends and saves the run. */
  async finishRun(): Promise<Report> {
    await this.page.evaluate(() => dispatchEvent(new PageTransitionEvent("pagehide")));
    return JSON.parse(await this.waitForReportLine());
  }

  waitForMessage(kind: "notice" | "exit" | "error"): Promise<string> {
    return this.page.locator(`#message.${kind}:visible #message-text`).innerText();
  }

  waitForStoredText(key: string): Promise<string> {
    return waitUntil(`${key} is stored`, () =>
      this.page.evaluate((name) => localStorage.getItem(name), key),
    );
  }

  /** The buttons that were pressed in the last run, in order. */
  async listRecordedPresses(): Promise<string[]> {
    const { inputs }: { inputs: string[][] } = JSON.parse(
      await this.waitForStoredText(LAST_REPLAY_KEY),
    );
    return inputs.filter(([, kind]) => kind === "press").map(([, , button]) => String(button));
  }

  async dropFile(name: string, text: string): Promise<void> {
    await this.page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        document
          .querySelector("canvas")
          ?.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
      },
      { name, text },
    );
  }

  /** The canvas as composited, without the page's buttons and messages. */
  async captureImage(): Promise<PNG> {
    return PNG.sync.read(await this.page.screenshot({ style: "nav, #message { opacity: 0 }" }));
  }
}
