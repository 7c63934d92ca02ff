export { until } from "../../src/stage/until.ts";
