import { startEndpoint } from "../../src/stage/endpoint.ts";
import { scriptedModel } from "../support/model.ts";

/** The scripted model behind a Messages API on loopback. It is the only part of the rig that is not real. */
export async function startModel() {
  const model = scriptedModel();
  return { ...model, ...(await startEndpoint(model.reply)) };
}
