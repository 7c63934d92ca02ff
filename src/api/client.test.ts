import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { socketPath } from "./address.ts";
import { reachService } from "./client.ts";

test("a service that takes the connection and never answers is reported, not waited for", async () => {
  const project = { root: "/project", gitDir: null, stateDir: scratchFolder() };
  const server = createServer().listen(socketPath(project));
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => {
    vi.useRealTimers();
    server.close();
  });
  const reaching = reachService(project, { config: "", env: {} });
  const [socket] = await once(server, "connection");
  await once(socket, "data");
  vi.advanceTimersByTime(30_000);
  await expect(reaching).rejects.toThrow(/30.*chief-service/);
});
