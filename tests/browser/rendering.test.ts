import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { BACKENDS, type Backend } from "../../web/chromium.ts";
import { listGames, readDesktopFile, runDesktop } from "./desktop.ts";
import { createProfile, SITES_DIRECTORY, Tab, waitUntil } from "./tab.ts";

/** No game has moved at tick 0, so the image does not depend on interpolation. */
const FIRST_FRAME = "game=invaders&seed=1&ticks=0";

/** The fraction of pixels that differ by more than two rasterisers' rounding. */
function compareImages(actual: PNG, expected: PNG): number {
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
  const differences = actual.data.filter(
    (value, index) => Math.abs(value - Number(expected.data[index])) > 4,
  );
  return differences.length / actual.data.length;
}

function renderOnDesktop(size: string): PNG {
  runDesktop(`invaders --seed 1 --ticks 0 --headless --size ${size} --screenshot frame.png`);
  return PNG.sync.read(readDesktopFile("frame.png"));
}

async function waitForImage(tab: Tab, expected: PNG): Promise<void> {
  await waitUntil(
    "the canvas has the expected image",
    async () => compareImages(await tab.captureImage(), expected) < 0.001,
  );
}

function getBackend(tab: Tab): Promise<Backend> {
  return tab.page.evaluate(() =>
    document.querySelector("canvas")?.getContext("webgpu") ? "webgpu" : "webgl",
  );
}

async function loseContext(): Promise<void> {
  const canvas = document.querySelector("canvas") as HTMLCanvasElement;
  (canvas.getContext("webgpu") as GPUCanvasContext | null)?.getConfiguration()?.device.destroy();
  const extension = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
  canvas.addEventListener("webglcontextlost", () =>
    setTimeout(() => extension?.restoreContext(), 300),
  );
  extension?.loseContext();
}

test("wasm_is_under_two_megabytes_gzipped", () => {
  const size = gzipSync(readFileSync(path.join(SITES_DIRECTORY, "arcade", "app_bg.wasm"))).length;
  assert.ok(size < 2_000_000, `${size} bytes`);
});

for (const backend of BACKENDS) {
  test(`report_equals_desktop_for_every_game_on_${backend}`, async (context) => {
    const profile = await createProfile(context, { viewport: { width: 320, height: 180 } });
    const runs = listGames().map((game) => ({ game, flags: [] as string[] }));
    runs.push(
      { game: "dodger", flags: ["stress", "spawn-rate=50"] },
      { game: "invaders", flags: ["classic"] },
    );
    const compareRun = async ({ game, flags }: (typeof runs)[number]) => {
      const options = ["seed=7", "autopilot", "ticks=90", ...flags];
      const tab = await Tab.open(
        profile,
        [`backend=${backend}`, `game=${game}`, ...options].join("&"),
      );
      assert.equal(
        await tab.waitForReportLine(),
        runDesktop([game, "--headless", ...options.map((option) => `--${option}`)].join(" ")),
      );
      assert.equal(await getBackend(tab), backend);
      const { data } = await tab.captureImage();
      assert.ok(
        new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4)).size >= 3,
        `${game} is blank`,
      );
      await tab.page.close();
    };
    for (const run of runs) await compareRun(run);
  });

  test(`canvas_equals_desktop_image_after_resize_and_context_loss_on_${backend}`, async (context) => {
    const profile = await createProfile(context, {
      viewport: { width: 320, height: 240 },
      deviceScaleFactor: 2,
    });
    const tab = await Tab.open(profile, `${FIRST_FRAME}&backend=${backend}`);
    await waitForImage(tab, renderOnDesktop("640x480"));

    const expected = renderOnDesktop("500x700");
    await tab.page.setViewportSize({ width: 250, height: 350 });
    await waitForImage(tab, expected);

    const previousCount = await tab.getDrawCount();
    await tab.page.evaluate(loseContext);
    await tab.waitForConsoleLine(/graphics failure/);
    await waitUntil("the new device draws", async () => (await tab.getDrawCount()) > previousCount);
    await waitForImage(tab, expected);
  });
}

/**
 * Logs a hash of the instances that the tenth draw call reads, by which time staging buffers are
 * reused, and the largest write so far. Nothing is drawn, since that would take minutes.
 */
function hashTenthFrame(): void {
  const QUAD_BYTES = 24;
  let [frameCount, maxWriteBytes] = [0, 0];
  const logHash = async (bytes: ArrayBuffer) => {
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex();
    console.log(`instances ${bytes.byteLength / QUAD_BYTES} ${hash} ${maxWriteBytes}`);
  };
  const observeCalls = <Target>(
    prototype: Target & object,
    name: string,
    observe: (target: Target, parameters: never) => void,
  ) => {
    const apply = (method: () => void, target: Target, parameters: never) => {
      observe(target, parameters);
      return name.startsWith("draw") ? undefined : Reflect.apply(method, target, parameters);
    };
    Reflect.set(prototype, name, new Proxy(Reflect.get(prototype, name) as () => void, { apply }));
  };

  const { prototype: glPrototype } = WebGL2RenderingContext;
  observeCalls(glPrototype, "bufferSubData", (_, [, , bytes]: [number, number, Uint8Array]) => {
    maxWriteBytes = Math.max(maxWriteBytes, bytes.length);
  });
  observeCalls(glPrototype, "drawArraysInstanced", (gl, [, , , instanceCount]: number[]) => {
    if (++frameCount !== 10) return;
    const bytes = new Uint8Array(instanceCount * QUAD_BYTES);
    const instances = gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING);
    gl.bindBuffer(gl.COPY_READ_BUFFER, instances);
    gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, bytes);
    void logHash(bytes.buffer);
  });

  let [device, instances]: [GPUDevice?, GPUBuffer?] = [];
  observeCalls(GPUDevice.prototype, "createBuffer", (owner, [options]: [GPUBufferDescriptor]) => {
    device = owner;
    if (options.usage & GPUBufferUsage.VERTEX) options.usage |= GPUBufferUsage.COPY_SRC;
  });
  const { prototype: passPrototype } = GPURenderPassEncoder;
  observeCalls(passPrototype, "setVertexBuffer", (_, [, buffer]: [number, GPUBuffer]) => {
    instances = buffer;
  });
  observeCalls(passPrototype, "draw", (_, [, instanceCount]: number[]) => {
    if (++frameCount !== 10) return;
    // After the frame's submission.
    queueMicrotask(async () => {
      if (!device || !instances) return;
      const size = instanceCount * QUAD_BYTES;
      const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
      const [copy, encoder] = [device.createBuffer({ size, usage }), device.createCommandEncoder()];
      encoder.copyBufferToBuffer(instances, 0, copy, 0, size);
      device.queue.submit([encoder.finish()]);
      await copy.mapAsync(GPUMapMode.READ);
      await logHash(copy.getMappedRange());
    });
  });
}

test("large_scene_draws_same_instances_on_both_backends", async (context) => {
  const profile = await createProfile(context);
  await profile.addInitScript(hashTenthFrame);
  const hashes = new Set<string>();
  for (const backend of BACKENDS) {
    const tab = await Tab.navigate(profile, `bench=blend&count=100003&cull=off&backend=${backend}`);
    const line = await tab.waitForConsoleLine(/^instances /);
    const [, instanceCount, hash, maxWriteBytes] = line.split(" ");
    assert.ok(Number(instanceCount) >= 100_003, line);
    // One write of the whole frame would mean that wgpu no longer exposes the buffer's handle.
    assert.ok(Number(maxWriteBytes) < 1_000_000, line);
    hashes.add(hash);
    await tab.page.close();
  }
  assert.equal(hashes.size, 1);
});

test("backend_is_webgpu_then_webgl_then_error_message", async (context) => {
  const profile = await createProfile(context);
  assert.equal(await getBackend(await Tab.open(profile, FIRST_FRAME)), "webgpu");

  await profile.addInitScript(() => (GPU.prototype.requestAdapter = async () => null));
  const tab = await Tab.open(profile, FIRST_FRAME);
  assert.equal(await getBackend(tab), "webgl");
  await waitForImage(tab, renderOnDesktop("640x360"));

  await profile.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(
    await (await Tab.navigate(profile, "")).waitForMessage("error"),
    /needs WebGL2 or WebGPU/,
  );
});
