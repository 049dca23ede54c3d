// Measures the main thread's CPU time per frame, for quadcade's page and for PixiJS, side by side.

import path from "node:path";
import { parseArgs } from "node:util";
import type { Browser } from "playwright-core";
import { buildSite, ROOT_DIRECTORY } from "../../../web/build_site.ts";
import { BACKENDS, type Backend, launchChromium } from "../../../web/chromium.ts";
import { serveDirectory } from "../../../web/static_server.ts";

declare global {
  /** Resolves once the page has made `frameCount` more draw calls. */
  var renderFrames: (frameCount: number, backend: Backend) => Promise<void>;
}

const USAGE = "usage: compare.ts [--scene tiny|boxes|blend] [--count N] [--frames N] [--rounds N]";
const WARM_UP_FRAMES = 20;

function parseOptions() {
  const withDefault = (value: string) => ({ type: "string", default: value }) as const;
  const options = {
    scene: withDefault("boxes"),
    count: withDefault("1000000"),
    frames: withDefault("40"),
    rounds: withDefault("5"),
  };
  const { values } = parseArgs({ options });
  const [count, frames, rounds] = [values.count, values.frames, values.rounds].map(Number);
  const isValid = [count, frames, rounds].every((value) => Number.isInteger(value) && value > 0);
  if (!isValid || !["tiny", "boxes", "blend"].includes(values.scene)) {
    console.error(USAGE);
    process.exit(2);
  }
  return { scene: values.scene, count, frames, rounds };
}

/**
 * Runs in the page. Draw calls are only counted, since software rasterisation would take seconds a
 * frame. The page's animation frames run only in `renderFrames`, with the GPU's queue drained.
 */
function instrumentPage(): void {
  let drawCount = 0;
  for (const { prototype } of [WebGL2RenderingContext, GPURenderPassEncoder]) {
    for (const name of ["drawArraysInstanced", "drawElements", "draw", "drawIndexed"]) {
      if (name in prototype) Reflect.set(prototype, name, () => drawCount++);
    }
  }
  const requestRealFrame = requestAnimationFrame.bind(window);
  const callbacks = new Map<number, FrameRequestCallback>();
  let lastId = 0;
  window.requestAnimationFrame = (callback) => {
    callbacks.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => callbacks.delete(id);

  globalThis.renderFrames = async (frameCount, backend) => {
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    for (const endCount = drawCount + frameCount; drawCount < endCount;) {
      const time = await new Promise(requestRealFrame);
      const dueCallbacks = [...callbacks.values()];
      callbacks.clear();
      for (const callback of dueCallbacks) callback(time);
      if (drawCount === 0) continue;
      // Either throws if the page has fallen back to the other backend.
      if (backend === "webgpu") {
        await (canvas.getContext("webgpu") as GPUCanvasContext)
          .getConfiguration()
          ?.device.queue.onSubmittedWorkDone();
      } else {
        const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      }
    }
  };
}

async function measureMilliseconds(
  browser: Browser,
  url: string,
  backend: Backend,
  frameCount: number,
): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const failure = Promise.withResolvers<never>();
  page.on("pageerror", failure.reject);
  page.on(
    "console",
    (message) => message.type() === "error" && failure.reject(new Error(message.text())),
  );
  await page.addInitScript(instrumentPage);
  await page.goto(`${url}&backend=${backend}`);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const getThreadSecondsAfter = async (count: number) => {
    await Promise.race([
      failure.promise,
      page.evaluate((call) => renderFrames(...call), [count, backend] as const),
    ]);
    const { metrics } = await session.send("Performance.getMetrics");
    return Number(metrics.find(({ name }) => name === "ThreadTime")?.value);
  };
  const startSeconds = await getThreadSecondsAfter(WARM_UP_FRAMES);
  const seconds = (await getThreadSecondsAfter(frameCount)) - startSeconds;
  await page.close();
  return (1000 * seconds) / frameCount;
}

function getMedian(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

const { scene, count, frames, rounds } = parseOptions();
const hosts = await Promise.all(
  [buildSite(), ROOT_DIRECTORY].map((directory) => serveDirectory(directory)),
);
// Culling is off, since it would spend CPU time to save SwiftShader work that is not measured.
const query = `?bench=${scene}&count=${count}&frames=1000000&cull=off`;
const quadcadeUrl = hosts[0].url + query;
const pixiUrl = `${hosts[1].url}${path.relative(ROOT_DIRECTORY, import.meta.dirname)}/${query}`;
const browser = await launchChromium();
try {
  for (const backend of BACKENDS) {
    const [quadcadeTimes, pixiTimes]: number[][] = [[], []];
    // Alternating, so that both see the same load.
    for (let round = 0; round < rounds; round++) {
      quadcadeTimes.push(await measureMilliseconds(browser, quadcadeUrl, backend, frames));
      pixiTimes.push(await measureMilliseconds(browser, pixiUrl, backend, frames));
    }
    const [quadcade, pixi] = [quadcadeTimes, pixiTimes].map(getMedian);
    const [quadcade_ms, pixi_ms, ratio] = [quadcade, pixi, pixi / quadcade].map((value) =>
      Number(value.toFixed(2)),
    );
    console.log(JSON.stringify({ backend, scene, count, quadcade_ms, pixi_ms, ratio }));
  }
} finally {
  await browser.close();
  for (const { server } of hosts) server.close();
}
