import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "test/**/*.test.ts"],
    // The tests with real sessions wait about as much as they work, so two cores carry four of them.
    maxWorkers: 4,
    // Loading the source anew for each file, or for each layer as a project, would take longer than most of their tests.
    isolate: false,
    testTimeout: 180_000 * Number(process.env.FUZZ ?? 1),
    hookTimeout: 60_000,
    reporters: ["default", "./test/support/left-out.ts"],
  },
});
