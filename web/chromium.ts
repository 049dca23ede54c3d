// Starts Chromium for the tests and the benchmark.

import { existsSync } from "node:fs";
import path from "node:path";
import { type Browser, chromium } from "playwright-core";

export const BACKENDS = ["webgl", "webgpu"] as const;
export type Backend = (typeof BACKENDS)[number];

const OFFLINE_FLAGS = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
/** With only some of these, WebGPU returns an adapter and then loses its device. */
const SWIFTSHADER_FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

function findChromium(): string {
  const directories = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = directories.flatMap((directory) =>
    ["chromium", "chromium-browser"].map((name) => path.join(directory, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH: install it, or set CHROMIUM");
  return executablePath;
}

/** Both backends run on SwiftShader, so no GPU is needed. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [...OFFLINE_FLAGS, ...SWIFTSHADER_FLAGS],
    // Chromium refuses to start its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
  });
}
