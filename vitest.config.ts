import { defineConfig } from "vitest/config";

const slow = { testTimeout: 180_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    // The tests with real sessions wait about as much as they work, so two cores carry four of them.
    maxWorkers: 4,
    // Loading the source anew for each file would take longer than most files' tests.
    isolate: false,
    reporters: ["default", "./test/support/left-out.ts"],
    projects: [
      { name: "real", include: ["test/real/*.test.ts"], ...slow },
      { name: "desk", include: ["test/desk/*.test.ts"], ...slow },
      { name: "service", include: ["test/service/*.test.ts"], ...slow },
      { name: "simulation", include: ["test/simulation/*.test.ts"], ...slow },
      { name: "unit", include: ["src/**/*.test.ts"], testTimeout: 60_000 * Number(process.env.FUZZ ?? 1) },
      { name: "repo", include: ["test/repo/*.test.ts"], ...slow },
    ].map((test) => ({ extends: true, test })),
  },
});
