import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

export interface Site {
  /** Folders to serve, by URL prefix: `{ "/": DIST, "/corpus/": folder }`. */
  folders?: Record<string, string>;
  /** Bodies to serve, by URL path. They take precedence over folders. */
  files?: Record<string, string | Uint8Array>;
  /** Headers of every response, such as a content security policy. */
  headers?: Record<string, string>;
}

export interface Server {
  /** Without a final slash: `http://127.0.0.1:41234`. */
  origin: string;
  close(): void;
}

const TEXT_TYPES: Record<string, string> = {
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  css: "text/css",
};

/** A plain static host on a free loopback port. */
export async function serve({ folders = {}, files = {}, headers = {} }: Site): Promise<Server> {
  const mounts = Object.entries(folders)
    .map(([prefix, folder]) => ({ prefix, handle: sirv(folder, { dev: true }) }))
    .sort((a, b) => b.prefix.length - a.prefix.length);

  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const path = request.url?.split("?")[0] ?? "/";
    const body = files[path];
    const mount = mounts.find(({ prefix }) => path.startsWith(prefix));
    if (body !== undefined) {
      const type = TEXT_TYPES[path.split(".").pop() ?? ""] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type }).end(body);
    } else if (mount) {
      request.url = path.slice(mount.prefix.length - 1);
      mount.handle(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
