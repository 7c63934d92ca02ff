import { describe, expect, it } from "vitest";
import { namedPaths, type Where, writtenPaths } from "./index.ts";

const bash: Where = { shell: "bash", cwd: "/p", project: ["/p"], home: "/h", temp: ["/tmp"] };
const windows: Where = { shell: "powershell", cwd: "C:\\p", project: ["C:\\p"], home: "C:\\h", temp: ["C:\\t"] };

describe("writtenPaths", () => {
  it.each<[string, string[]]>([
    ["echo a > b 2>> ~/log", ["/p/b", "/h/log"]],
    ["{ a; b; } &> out", ["/p/out"]],
    ["> empty", ["/p/empty"]],
    ["cd /tmp && cat > x <<EOF\nhi\nEOF", ["/tmp/x"]],
    ["a | sudo tee -a x y", ["/p/x", "/p/y"]],
    ["sed -i 's/a/b/' x", ["/p/x"]],
    ["sed -i '' -e 's/a/b/' x", ["/p/x"]],
    ["sed -Ei.safe 's/a/b/' x", ["/p/x"]],
    ["perl -pi -e 's/a/b/' x", ["/p/x"]],
    ["cp a /tmp/b", ["/tmp/b"]],
    ["mv a /tmp/b", ["/p/a", "/tmp/b"]],
    ["mkdir -p a/{b,c}", ["/p/a/b", "/p/a/c"]],
    ["chmod +x a; ln -s /x b; truncate -s 0 c; dd if=a of=d", ["/p/a", "/p/b", "/p/c", "/p/d"]],
    ["patch -p1 < x.diff", ["/p"]],
    ["git -C sub commit -m x", ["/p/sub"]],
    ["git stash", ["/p"]],
    ["npx prettier --write src", ["/p/src"]],
    ["cargo fmt", ["/p"]],
    ["npm run lint -- --fix", ["/p"]],
    ["curl -o x https://example.com", ["/p/x"]],
    ["tar xzf a.tgz -C /tmp/x", ["/tmp/x"]],
    ["find src -name '*.ts' | xargs sed -i s/a/b/", ["/p/src"]],
    ["bash -c 'touch x'", ["/p/x"]],
    ['echo a > "$OUT"', ["/p"]],
    ["echo a > /tmp/$NAME", ["/tmp"]],
    ["echo a > $(mktemp)", ["/tmp"]],
  ])("finds what %s writes", (command, paths) => {
    expect(writtenPaths(command, bash)).toEqual(paths);
  });

  it.each([
    "cat a 2>/dev/null >&2",
    "ls 2>&1 | tee /dev/stderr",
    "echo 'a > b'",
    "[[ a > b ]]",
    "sed -n 1p x",
    "git status; git log -n 3; git diff; git stash list; git branch -a; git worktree list; git fetch",
    "prettier --check .; cargo fmt --check; ruff check .; npm run format:check",
    "tar tf a.tgz",
    "curl -s -o /dev/null https://example.com; wget -qO- https://example.com",
    "ssh web 'touch x'",
  ])("finds nothing in %s", (command) => {
    expect(writtenPaths(command, bash)).toEqual([]);
  });

  it.each<[string, string[]]>([
    ["Set-Content -Path src\\a.txt -Value x", ["C:\\p\\src\\a.txt"]],
    ["'x' | Out-File a.txt -Encoding utf8", ["C:\\p\\a.txt"]],
    ["Copy-Item a -Destination $env:TEMP\\b", ["C:\\t\\b"]],
    ["git status > $null 2>&1", []],
    ["echo x >> ~\\log", ["C:\\h\\log"]],
  ])("reads PowerShell's %s", (command, paths) => {
    expect(writtenPaths(command, windows)).toEqual(paths);
  });
});

describe("namedPaths", () => {
  it.each([
    "cat ~/state/db",
    'sqlite3 "$HOME/state/db" .tables',
    "cd ~ && cd state && cat db",
    "S=~/state; wc < $S/db",
    "tool --file=~/state/db",
    "DB=/h/state/db tool",
    "echo $(cat ../h/state/db)",
    "sh -c 'cat ~/state/db'",
    "cat ~/state/db/$NAME",
    `cat "\${STATE:-$HOME/state}/db"`,
    "curl -d @/h/state/db localhost",
  ])("sees the path in %s", (command) => {
    expect(namedPaths(command, bash)).toContain("/h/state/db");
  });

  it("leaves out flags, streams and what it cannot see", () => {
    expect(namedPaths("ls -l a $X 2>/dev/null", bash)).toEqual(["/p/a"]);
  });

  it("reads PowerShell", () => {
    expect(namedPaths("Get-Content $env:USERPROFILE\\state\\db", windows)).toEqual(["C:\\h\\state\\db"]);
  });
});
