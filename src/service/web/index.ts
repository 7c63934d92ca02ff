import type { RequestListener } from "node:http";
import type { Request } from "../commands/request.ts";
import type { Service } from "../runtime/service.ts";

/** The web framework is loaded at the first request, so a service whose desk is never opened does not pay for it. */
export function serveDesk(service: Service, docsWritten: Request["docsWritten"]): Promise<void> {
  let routes: Promise<RequestListener> | undefined;
  return service.desk.start(async (request, response) => {
    routes ??= import("./routes.ts").then(({ deskRoutes }) => deskRoutes(service, docsWritten));
    (await routes)(request, response);
  });
}
