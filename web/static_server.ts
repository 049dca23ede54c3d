import { readFile } from "node:fs/promises";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface StaticServer {
  server: Server;
  /** Ends with a slash. */
  url: string;
}

function resolveFilePath(rootDirectory: string, requestUrl: string): string {
  const urlPath = decodeURIComponent(new URL(requestUrl, "http://localhost").pathname);
  const filePath = path.join(rootDirectory, urlPath, urlPath.endsWith("/") ? "index.html" : "");
  if (!filePath.startsWith(rootDirectory + path.sep)) throw new Error("outside the root directory");
  return filePath;
}

/** Serves `directory` as a static host does, with no special headers. Port 0 is any free port. */
export async function serveDirectory(
  directory: string,
  port = 0,
  host = "127.0.0.1",
): Promise<StaticServer> {
  const server = createServer(async (request, response) => {
    try {
      const filePath = resolveFilePath(path.resolve(directory), request.url ?? "/");
      const body = await readFile(filePath);
      const contentType = CONTENT_TYPES[path.extname(filePath)] ?? "application/octet-stream";
      response
        .writeHead(200, { "Content-Type": contentType, "Cache-Control": "no-cache" })
        .end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, host), "listening");
  const urlHost = host.includes(":") ? `[${host}]` : host;
  return { server, url: `http://${urlHost}:${(server.address() as AddressInfo).port}/` };
}
