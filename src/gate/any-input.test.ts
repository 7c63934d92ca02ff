import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing, growsInProportion, pumped } from "../../test/support/pumping.ts";
import { classify, namedPaths, type Where, writtenPaths } from "./index.ts";

const bash: Where = { shell: "bash", cwd: "/p", project: ["/p"], home: "/h", temp: ["/tmp"] };
const powershell: Where = { shell: "powershell", cwd: "C:\\p", project: ["C:\\p"], home: "C:\\h", temp: [] };

const pieces = [
  ..."git push rm -rf sudo bash -c eval xargs -I{} find -exec ssh cd npm run psql curl aws sed -i iex for in do done".split(
    " ",
  ),
  ..."if then fi constructor __proto__ A= $A ~ .. / * -- - \\ ' \" ` $( $(( ( ) { } [[ ]] ; && | & > < <<E E @' # ,".split(
    " ",
  ),
  `\${`,
  "\n",
  "\0",
];

it("never throws, and gives only absolute paths", () => {
  const shellLike = fc.array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom(" ", " ", "")), {
    maxLength: 30,
    size: "max",
  });
  const command = fc.oneof(
    shellLike.map((parts) => parts.flat().join("")),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(command, fc.constantFrom(bash, powershell), (text, where) => {
      classify(text, where);
      for (const path of [...writtenPaths(text, where), ...namedPaths(text, where)]) {
        expect(path).toMatch(/^(?:[/\\]|[a-z]:)[^\0]*$/i);
      }
    }),
    fuzzing(5000),
  );
});

it.each(["$(", "(", "{ ", "sudo ", "eval ", "if a; then ", 'echo "$('])(
  "finds a push below 20,000 of %s",
  (opening) => {
    expect(classify(`${opening.repeat(20_000)}git push`, bash).map(({ act }) => act.effect)).toContain("push");
  },
);

it("finds a push after a megabyte of text", () => {
  expect(classify(`cat > x <<'E'\n${"rm -rf ~\n".repeat(120_000)}E\ngit push`, bash)).toMatchObject([
    { act: { effect: "push" } },
  ]);
});

it("does not blow up on a variable that doubles or on loops in loops", () => {
  expect(classify(`A=xx; ${"A=$A$A; ".repeat(100)}git push`, bash)).toHaveLength(1);
  expect(classify(`${"for a in 1 2 3 4; do ".repeat(40)}x${"; done".repeat(40)}; git push`, bash)).toHaveLength(1);
});

it("reads no command slowly", () => {
  const reader = (shell) => (command) => {
    const where = { ...shell };
    for (const read of [classify, writtenPaths, namedPaths]) read(command, where);
  };
  const examples = ["cat <<E ", "cd a;", `\${a:-"`, "git -C ", "sudo ", "a;"].map((unit) => [bash, ["", unit, ""]]);
  const words = pieces.flatMap((piece) => [piece, `${piece} `]);
  const property = fc.property(fc.constantFrom(bash, powershell), pumped(words), (shell, it) =>
    growsInProportion(reader(shell), it, 2 ** 16),
  );
  fc.assert(property, { ...fuzzing(30), examples, endOnFailure: true });
});
