// Runs the desktop binary, whose results the browser's must equal.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { ROOT_DIRECTORY } from "../../web/build_site.ts";

export const TARGET_DIRECTORY = path.resolve(
  ROOT_DIRECTORY,
  process.env.CARGO_TARGET_DIR ?? "target",
);
const HOME_DIRECTORY = mkdtempSync(path.join(tmpdir(), "quadcade-"));
process.on("exit", () => rmSync(HOME_DIRECTORY, { recursive: true }));

export interface Report {
  game: string;
  tick: number;
  score: number;
  player: [number, number];
  hash: string;
}

/** Returns stdout, or throws if the exit status is not 0. */
export function runDesktop(commandLine: string): string {
  const env = {
    ...process.env,
    HOME: HOME_DIRECTORY,
    XDG_CONFIG_HOME: HOME_DIRECTORY,
    XDG_DATA_HOME: HOME_DIRECTORY,
    XDG_RUNTIME_DIR: HOME_DIRECTORY,
  };
  const binaryPath = path.join(TARGET_DIRECTORY, "debug", "quadcade");
  return execFileSync(binaryPath, commandLine.split(" "), {
    cwd: HOME_DIRECTORY,
    encoding: "utf8",
    env,
  }).trim();
}

export function readDesktopFile(name: string): Buffer {
  return readFileSync(path.join(HOME_DIRECTORY, name));
}

export function writeDesktopFile(name: string, text: string): void {
  const filePath = path.join(HOME_DIRECTORY, name);
  mkdirSync(path.dirname(filePath), { recursive: true });
  writeFileSync(filePath, text);
}

export function verifyOnDesktop(replay: string): Report {
  writeDesktopFile("browser.json", replay);
  return JSON.parse(runDesktop("replay browser.json --headless"));
}

export function listGames(): string[] {
  return [...runDesktop("config").matchAll(/^\[rules\.(\w+)\]$/gm)].map((match) =>
    String(match[1]),
  );
}
