// Compiles a program to WebAssembly, and writes a static site around it.

import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";

export const ROOT_DIRECTORY = path.dirname(import.meta.dirname);
const ROOT_MANIFEST = path.join(ROOT_DIRECTORY, "Cargo.toml");
const BINDGEN_DIRECTORY = path.join(import.meta.dirname, "bindgen");
const TARGET = "wasm32-unknown-unknown";
/** Scalable text would exceed the download budget, and the arcade does not use it. */
const ARCADE_FEATURES = ["arcade"];

export interface SiteOptions {
  /** Another package's Cargo.toml. The default is this repository's. */
  manifestPath?: string;
  /** An example to build in place of the package's binary. */
  example?: string;
  /** The default is `web` in the package's target directory. */
  outputDirectory?: string;
}

interface Metadata {
  target_directory: string;
  workspace_root: string;
  packages: { targets: { name: string; kind: string[]; "required-features"?: string[] }[] }[];
}

/** Returns stdout. Progress and errors go to stderr. */
function runCargo(...cargoArguments: string[]): string {
  const { status, stdout, error } = spawnSync("cargo", cargoArguments, {
    // For .cargo/config.toml, which enables SIMD.
    cwd: ROOT_DIRECTORY,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (status !== 0) throw error ?? new Error(`cargo ${cargoArguments[0]} failed`);
  return stdout;
}

function getBuildArguments(metadata: Metadata, { manifestPath, example }: SiteOptions): string[] {
  const examples = metadata.packages
    .flatMap(({ targets }) => targets)
    .filter(({ kind }) => kind.includes("example"));
  const target = examples.find(({ name }) => name === example);
  if (example !== undefined && !target) {
    throw new Error(
      `there is no example "${example}". The examples are: ${examples.map(({ name }) => name).join(", ")}`,
    );
  }
  const selection = target ? ["--example", target.name] : ["--bins"];
  const features = target?.["required-features"] ?? [];
  if (manifestPath) return [...selection, "--release", "--features", features.join()];
  if (target && !features.includes("window")) {
    throw new Error(`the example "${example}" opens no window, so it cannot run in a page`);
  }
  // An example shares the arcade's features, and so its compiled dependencies.
  const allFeatures = [...ARCADE_FEATURES, ...features].join();
  return [
    ...selection,
    "--locked",
    "--profile",
    "browser",
    "--no-default-features",
    "--features",
    allFeatures,
  ];
}

function readBindgenVersion(workspaceDirectory: string): string | undefined {
  const lockFile = readFileSync(path.join(workspaceDirectory, "Cargo.lock"), "utf8");
  return /name = "wasm-bindgen-shared"\s+version = "(.+)"/.exec(lockFile)?.[1];
}

/** Returns the site's directory. */
export function buildSite(options: SiteOptions = {}): string {
  const manifestPath = path.resolve(options.manifestPath ?? ROOT_MANIFEST);
  const manifestArguments = ["--manifest-path", manifestPath];
  const metadata: Metadata = JSON.parse(
    runCargo("metadata", "--no-deps", "--format-version", "1", ...manifestArguments),
  );
  const messages = runCargo(
    "build",
    "--target",
    TARGET,
    "--message-format",
    "json-render-diagnostics",
    ...manifestArguments,
    ...getBuildArguments(metadata, options),
  );
  const wasmPaths: string[] = messages
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).executable ?? []);
  const [wasmPath] = wasmPaths;
  if (!wasmPath || wasmPaths.length > 1) {
    throw new Error(`${manifestPath} must have one binary, and has ${wasmPaths.length}`);
  }
  const version = readBindgenVersion(BINDGEN_DIRECTORY);
  if (readBindgenVersion(metadata.workspace_root) !== version) {
    throw new Error(`the package must use wasm-bindgen ${version}: see docs/browser.md`);
  }

  const defaultDirectory = path.join(metadata.target_directory, "web");
  const outputDirectory = path.resolve(options.outputDirectory ?? defaultDirectory);
  if (outputDirectory === defaultDirectory)
    rmSync(outputDirectory, { recursive: true, force: true });
  cpSync(path.join(import.meta.dirname, "site"), outputDirectory, { recursive: true });
  runCargo(
    "run",
    "--locked",
    "--quiet",
    "--example",
    "bindgen",
    "--manifest-path",
    path.join(BINDGEN_DIRECTORY, "Cargo.toml"),
    "--target-dir",
    path.join(ROOT_DIRECTORY, "target", "bindgen"),
    "--",
    wasmPath,
    outputDirectory,
  );
  // The arcade embeds its assets.
  const assetDirectory = path.join(path.dirname(manifestPath), "assets");
  if ((options.manifestPath || options.example) && existsSync(assetDirectory)) {
    cpSync(assetDirectory, path.join(outputDirectory, "assets"), { recursive: true });
  }
  return outputDirectory;
}
