// What the desk is given of a change, over its routes and from real git.
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, startInProcess } from "../fake/index.ts";
import { signIn } from "../support/desk-requests.ts";
import { PNG } from "../support/pictures.ts";
import { commitAs, teamThatReports } from "../support/proof.ts";

const KEY = `sk_live_${"a1B2".repeat(6)}`;

async function startWithRemote() {
  const rig = await startInProcess();
  const { sessions, report } = await teamThatReports(rig, ["builder", "reviewer"], "echo fine");
  await rig.git("init", "-q", "--bare", "../remote");
  await rig.git("remote", "add", "origin", "../remote");
  await rig.git("push", "-q", "origin", "main");
  const desk = await signIn(rig);
  const [builder, reviewer] = sessions;
  return {
    ...{ rig, builder, reviewer, report, ...desk },
    push: (options = "") => rig.play(builder, call("Bash", { command: `git push ${options} origin main` })),
    linesOf: async (route: string, path: string) =>
      (await desk.read(`${route}/lines?${new URLSearchParams({ path })}`)).hunks.flatMap((it) => it.lines),
  };
}

test("a file is served only from the commit or the proof that was named", async () => {
  const { rig, builder, report, read, send, fetchApi, push, linesOf } = await startWithRemote();
  const before = await rig.commit({ "private.txt": "old secret\n", "old.png": PNG });
  await rig.git("push", "-q", "origin", "main");
  symlinkSync(join(rig.project, "private.txt"), join(rig.project, "link.png"));
  await rig.git("add", "link.png");
  const commit = await commitAs(rig, builder, { "a.txt": "as committed\n", "shot.png": PNG, "logo.svg": "<svg/>\n" });
  rig.write("proof.png", PNG);
  await report(builder, { proof: [{ commit }, { file: "proof.png" }, { file: "shot.png" }, { file: "logo.svg" }] });
  await push();
  const later = await rig.commit({ "a.txt": "changed since\n", "shot.png": "changed since", "proof.png": "too" });
  const bytesAt = async (route: string) => Buffer.from(await (await fetchApi(route)).arrayBuffer());

  for (const source of ["Q1", "R1"]) {
    const route = `changes/${source}/${commit}`;
    expect(await linesOf(route, "a.txt")).toEqual(["+as committed"]);
    expect(await bytesAt(`${route}/image?path=shot.png`)).toEqual(PNG);
    expect(String(await bytesAt(`${route}/image?path=link.png`))).not.toContain("old secret");
    expect((await fetchApi(`${route}/image?path=logo.svg`)).status).toBe(404);
    for (const path of ["private.txt", "old.png", "../project/private.txt", ".", "*", ":/a.txt", "--output=x"])
      for (const what of ["lines", "image"])
        await expect(read(`${route}/${what}?${new URLSearchParams({ path })}`)).rejects.toThrow(
          "no part of this change",
        );
    for (const other of [before, later, "HEAD", `${commit}^`, commit.slice(0, 10)])
      await expect(read(`changes/${source}/${other}/files`)).rejects.toThrow("no part of this change");
  }
  expect([await bytesAt("proof/R1/1/image"), await bytesAt("proof/R1/2/image")]).toEqual([PNG, PNG]);
  for (const route of ["proof/R1/0", "proof/R1/3", "proof/R1/9", "proof/R2/1"])
    expect((await fetchApi(`${route}/image`)).status).toBe(404);
  const line = { source: "Q1", commit, path: "a.txt", number: 1, isRemoved: false, text: "why?" };
  for (const wrong of [{ number: 2 }, { isRemoved: true }, { commit: before, path: "private.txt" }])
    await expect(send("comment", { ...line, ...wrong })).rejects.toThrow("no part of this change");
});

test("a diff has every kind of file as git has it, whatever the project's settings", async () => {
  const { rig, read, push, linesOf } = await startWithRemote();
  const long = Array.from({ length: 20 }, (_, index) => `line ${index}\n`).join("");
  await rig.commit({ "old name.txt": long, "gone.txt": "bye\n", "blank.txt": "a\n\n", "was-file": "file\n" });
  await rig.git("push", "-q", "origin", "main");
  for (const [name, value] of [
    ["diff.noprefix", "true"],
    ["color.ui", "always"],
    ["diff.external", "false"],
    ["diff.suppressBlankEmpty", "true"],
  ])
    await rig.git("config", name, value);
  await rig.git("rm", "-q", "old name.txt", "gone.txt", "was-file");
  const commit = await rig.commit({
    "新 名字.txt": long.replace("line 19", "last"),
    "blank.txt": "b\n\n",
    'say "hi".sql': "-- a comment\r\n++ b/other\r\nno end",
    "was-file/inner": "inner\n",
    "data.bin": Buffer.from([0, 1, 2]),
    empty: "",
    "trail ": "space\n",
    ".gitattributes": "hidden.js -diff\n",
    "hidden.js": "shown\n",
  });
  await push();
  const route = `changes/Q1/${commit}`;
  const files = await read(`${route}/files`);
  expect(Object.fromEntries(files.map(({ path, from, change, lines }) => [path, [change, from, lines]]))).toEqual({
    "blank.txt": ["changed", null, { added: 1, removed: 1 }],
    "data.bin": ["added", null, null],
    empty: ["added", null, { added: 0, removed: 0 }],
    "trail ": ["added", null, { added: 1, removed: 0 }],
    ".gitattributes": ["added", null, { added: 1, removed: 0 }],
    "hidden.js": ["added", null, null],
    "gone.txt": ["removed", null, { added: 0, removed: 1 }],
    'say "hi".sql': ["added", null, { added: 3, removed: 0 }],
    "was-file": ["removed", null, { added: 0, removed: 1 }],
    "was-file/inner": ["added", null, { added: 1, removed: 0 }],
    "新 名字.txt": ["moved", "old name.txt", { added: 1, removed: 1 }],
  });
  expect(await linesOf(route, "blank.txt")).toEqual(["-a", "+b", " "]);
  expect(await linesOf(route, 'say "hi".sql')).toEqual(["+-- a comment\r", "+++ b/other\r", "+no end"]);
  expect([await linesOf(route, "trail "), await linesOf(route, "hidden.js")]).toEqual([["+space"], ["+shown"]]);
  expect(await read(`${route}/lines?path=data.bin`)).toEqual({ hunks: "binary" });
  expect(await linesOf(route, "was-file")).toEqual(["-file"]);
  expect((await linesOf(route, "新 名字.txt")).slice(-2)).toEqual(["-line 19", "+last"]);
});

test("a merge shows only what is its own, and a forced push the commits that it would take away", async () => {
  const { rig, read, push } = await startWithRemote();
  await rig.git("checkout", "-qb", "topic");
  await rig.commit({ "topic.txt": "topic\n" });
  await rig.git("checkout", "-q", "main");
  await rig.git("commit", "-q", "--allow-empty", "-m", "Somebody's work");
  await rig.git("push", "-q", "origin", "main");
  await rig.git("reset", "-q", "--hard", "HEAD^");
  await rig.git("merge", "-q", "--no-ff", "--no-commit", "topic");
  const merge = await rig.commit({ "slipped-in.txt": `key = ${KEY}\n` });
  await push("--force");
  expect(await read("changes/Q1")).toMatchObject({
    commits: [{ id: merge, isMerge: true }, { isMerge: false }],
    overwritten: ["Somebody's work (Owner)"],
  });
  expect((await read("cards/1")).warnings[0]).toContain("It would overwrite 1 commit there.");
  expect(await read(`changes/Q1/${merge}/files`)).toMatchObject([{ path: "slipped-in.txt" }]);
  expect(await read("changes/Q1/secrets")).toEqual({ files: ["slipped-in.txt"], commits: [merge], isWhole: true });
});

test("a push names what looks like secrets wherever it is asked, also one that a later commit removes", async () => {
  const { rig, read, push } = await startWithRemote();
  const first = await rig.commit({
    ".env": "A=1\n",
    ".env.example": "A=\n",
    "my config.js": `const a = 1;\npay("${KEY}");\n`,
  });
  await rig.git("rm", "-q", ".env");
  await rig.commit({ "token.js": "const token = readToken();\n" });
  await push();
  const warning = "These look like secrets, and would go out with it: .env, my config.js.";
  expect((await rig.status()).questions[0].text).toContain(warning);
  expect(await read("cards/1")).toMatchObject({
    warnings: [warning],
    hasChange: true,
    recommended: expect.stringMatching(/^no, /),
  });
  expect(await read(`changes/Q1/${first}/lines?path=my+config.js`)).toMatchObject({ hunks: [{ keys: [1] }] });
});

test("the search for secrets goes past large files and attributes, repeats no old key, and says what it left out", async () => {
  const { rig, read, push } = await startWithRemote();
  await rig.commit({ "known.js": `pay("${KEY}");\n` });
  await rig.git("push", "-q", "origin", "main");
  await rig.commit({
    ".gitattributes": "*.js -diff\n",
    "data.csv": "1,2,3\n".repeat(200_000),
    "known.js": `pay("${KEY}");\nmore();\n`,
    "pay.js": `pay("${KEY}");\n`,
    "windows.txt": Buffer.from(`\ufeffkey: ${KEY}\r\n`, "utf16le"),
  });
  await push();
  expect(await read("changes/Q1/secrets")).toMatchObject({ files: ["pay.js", "windows.txt"], isWhole: false });
  expect((await rig.status()).questions[0].text).toContain("Some of it is too large to search for secrets.");
});

test("a fix's change has the work that it mends, and a report has every commit that it names, or why not", async () => {
  const { rig, builder, reviewer, report, read } = await startWithRemote();
  const commitsOf = async (id: string) => (await read(`changes/${id}`)).commits.map((it) => it.id);
  const work = await commitAs(rig, builder, { "cart.js": "1" });
  await report(builder, { proof: [{ commit: work }] });
  await report(reviewer, { verdict: "FIX", proof: [{ commit: work }] });
  const fix = await commitAs(rig, builder, { "cart.js": "2" });
  await report(builder, { proof: [{ commit: fix }] });
  expect(await commitsOf("R3")).toEqual([fix, work]);

  const [one, two] = [await commitAs(rig, builder, { a: "1" }), await commitAs(rig, builder, { b: "1" })];
  await report(builder, { proof: [{ commit: one }, { commit: two }] });
  expect(await commitsOf("R4")).toEqual([two, one]);

  await report(builder, { proof: [{ file: "nowhere.png" }] });
  expect((await read("changes/R5")).work).toMatchObject({
    established: expect.stringContaining("its proof failed"),
    tone: "bad",
    faults: ["file nowhere.png does not exist"],
  });
});

test("finished work has all of its own commits with their evidence, and its history names the verdicts", async () => {
  const { rig, builder, reviewer, report, read } = await startWithRemote();
  await report(builder, { proof: [{ commit: await commitAs(rig, builder, { "earlier.txt": "1" }) }] });
  const step = await commitAs(rig, builder, { "step.txt": "1" });
  await commitAs(rig, reviewer, { "theirs.txt": "1" });
  const last = await commitAs(rig, builder, { "last.txt": "1" });
  await report(builder, { proof: [{ commit: last }, { check: "test" }] });
  const history = async () => (await read("activity")).items.toReversed();
  const before = await history();
  await report(reviewer, { verdict: "FIX", summary: "It forgets tax.", proof: [{ commit: last }, { check: "test" }] });

  expect(await read("changes/R2")).toMatchObject({
    work: { established: "tests passed, sent back in review with FIX", tone: "bad" },
    commits: [
      {
        id: last,
        checks: [{ label: 'Check "test" passed' }],
        reviews: [{ headline: "reviewer sent the work back to be fixed (FIX).", summary: "It forgets tax." }],
      },
      { id: step, checks: [], reviews: [], commentsTo: "builder" },
    ],
  });
  const after = await history();
  expect(after.slice(0, before.length)).toEqual(before);
  expect(after.filter(({ tone }) => tone)).toMatchObject([{ text: expect.stringContaining("(FIX)"), tone: "bad" }]);

  rmSync(join(rig.project, ".git/objects", last.slice(0, 2), last.slice(2)));
  await expect(read("changes/R2")).rejects.toThrow("can no longer be read from the repository");
});

test("a push's question stays as the owner saw it, whatever is established later", async () => {
  const { rig, builder, reviewer, report, read, push } = await startWithRemote();
  const commit = await commitAs(rig, builder, { "a.txt": "1" });
  await push();
  await rig.answer("1 no");
  await rig.settle();
  await report(reviewer, { verdict: "PASS", proof: [{ commit }] });
  const asked = (await read("activity")).items.find(({ text }) => text === "builder asked question 1.");
  for (const { text } of [await read("cards/1"), asked.quote])
    expect(text).toContain("(by builder, not reviewed, not tested)");
  await push();
  expect((await read("cards/2")).text).toContain("(by builder, reviewed, not tested)");

  await rig.answer("2 yes");
  await rig.settle();
  await commitAs(rig, builder, { "b.txt": "1" });
  await push();
  expect((await read("cards/2")).outcome.grant).toEqual({ state: "outgrown", number: 3 });
});
