import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startInProcess, until } from "../fake/index.ts";

test("a status page that is not ours is never overwritten, and ours takes another name", async () => {
  const rig = await startInProcess();
  rig.write("docs/status.md", "# Our own status\n");
  await rig.team(["builder"]);
  expect(await rig.text("handOver", { waitForLinks: false })).toContain("the status page is docs/team-status.md");
  await rig.tell("builder", "hello");
  await rig.settle();
  expect(rig.read("docs/team-status.md")).toContain("hello");
  expect(rig.read("docs/status.md")).toBe("# Our own status\n");
});

test("a signer that waits holds no lock and no status, and its failure is named", async () => {
  const rig = await startInProcess();
  const signer = join(rig.root, "signer");
  const script = 'touch "$0.asked"; until [ -e "$0.cancelled" ]; do sleep 0.01; done; echo "No passphrase" >&2; exit 2';
  writeFileSync(signer, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  await rig.git("config", "commit.gpgSign", "true");
  await rig.git("config", "gpg.program", signer);
  const setUp = rig.team(["builder"], [], { commitPage: true });
  await until("the signer is asked", () => existsSync(`${signer}.asked`));
  await rig.tell("builder", "while it waits");
  await rig.pageShows("while it waits");
  await rig.git("add", "README.md");

  writeFileSync(`${signer}.cancelled`, "");
  await setUp;
  await rig.problem("Commit docs/chief-of-staff.md yourself. The cause: Signing the commit failed");
  expect(await rig.git("status", "--short")).toBe("?? docs/");

  await rig.git("add", "docs");
  await rig.git("commit", "-qm", "The charter", "--no-gpg-sign");
  await rig.tell("builder", "committed");
  expect((await rig.status()).problems).toEqual([]);
});
