import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";

/**
 * On plain HTTP, only loopback hosts are secure contexts. A page at this host lacks the same APIs
 * as one on a phone that reaches the server over the local network.
 */
export const insecureHost = "phone.test";

/** Starts an HTTP proxy that maps `insecureHost` to 127.0.0.1, and responds 403 for other hosts. */
export async function startProxy(test: TestContext): Promise<URL> {
  const server = createServer((incoming, outgoing) => {
    const { url = "", method, headers } = incoming;
    const targetUrl = URL.parse(url);
    if (targetUrl?.hostname !== insecureHost && targetUrl?.hostname !== "127.0.0.1") {
      return void outgoing.writeHead(403).end();
    }
    targetUrl.hostname = "127.0.0.1";
    const upstreamRequest = request(
      targetUrl,
      { method, headers, agent: false },
      (upstreamResponse) =>
        upstreamResponse.pipe(
          outgoing.writeHead(upstreamResponse.statusCode ?? 502, upstreamResponse.headers),
        ),
    );
    incoming.pipe(upstreamRequest.on("error", () => outgoing.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
}
