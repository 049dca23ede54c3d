// The command line of scripts/web.

import { parseArgs } from "node:util";
import { buildSite } from "./build_site.ts";
import { serveDirectory } from "./static_server.ts";

const DEFAULT_PORT = 8080;
const USAGE = `Builds the arcade as a static site in target/web/, and serves it.

Usage: scripts/web [OPTIONS]
  --build               Only build
  --example NAME        Build this example instead
  --manifest-path FILE  Build the package of this Cargo.toml instead, into its target/web/
  --output DIRECTORY    Write the site here
  --port N              Serve on this port [default: ${DEFAULT_PORT}, or any free one]
  --host ADDRESS        Listen on this address. 0.0.0.0 lets a phone connect [default: 127.0.0.1]`;

function exitWithError(error: unknown, status: number): never {
  console.error(`scripts/web: ${error instanceof Error ? error.message : error}`);
  process.exit(status);
}

function parseOptions() {
  const [flag, text] = [{ type: "boolean" }, { type: "string" }] as const;
  const options = {
    build: flag,
    example: text,
    "manifest-path": text,
    output: text,
    port: text,
    host: text,
  };
  try {
    const { values } = parseArgs({ options: { ...options, help: { ...flag, short: "h" } } });
    if (
      values.port !== undefined &&
      !(/^\d+$/.test(values.port) && Number(values.port) < 2 ** 16)
    ) {
      throw new Error(`--port must be a whole number from 0 to 65535, not "${values.port}"`);
    }
    return values;
  } catch (error) {
    return exitWithError(error, 2);
  }
}

const { help, build, example, "manifest-path": manifestPath, output, port, host } = parseOptions();
if (help) {
  console.log(USAGE);
  process.exit(0);
}
try {
  const directory = buildSite({ manifestPath, example, outputDirectory: output });
  console.log(`Built ${directory}`);
  if (!build) {
    const { url } = await serveDirectory(directory, Number(port ?? DEFAULT_PORT), host).catch(
      (error) => {
        if (port === undefined && error.code === "EADDRINUSE")
          return serveDirectory(directory, 0, host);
        throw error;
      },
    );
    console.log(`Serving it at ${url} until Ctrl-C`);
  }
} catch (error) {
  exitWithError(error, 1);
}
