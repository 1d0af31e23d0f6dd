import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import sirv from "sirv";
import { rootDirectory } from "../../wasm/package/paths.ts";

/** Returns true if it has handled the request. It may also delay the request, or never respond. */
type Intercept = (request: IncomingMessage, response: ServerResponse) => boolean | Promise<boolean>;

export interface Site {
  url: string;
  intercept: Intercept | undefined;
  /** The path of every request so far. */
  requests: string[];
  close(): void;
}

export const subPath = "/some/sub-path/";

/** Serves a directory of the project under `subPath`, as a static host would. */
export async function serveDirectory(
  directory: string,
  headers: Record<string, string> = {},
): Promise<Site> {
  const serveFile = sirv(resolve(rootDirectory, directory), { dev: true });
  const server = createServer(async (request, response) => {
    const path = request.url ?? "";
    site.requests.push(path);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (await site.intercept?.(request, response)) return;
    if (!path.startsWith(subPath)) return void response.writeHead(404).end();
    request.url = path.slice(subPath.length - 1);
    serveFile(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site: Site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${subPath}`,
    intercept: undefined,
    requests: [],
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
