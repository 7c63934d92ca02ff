import { commandOf, type Reader, type Redirect } from "./call.ts";
import type { Scope } from "./scope.ts";
import { atHome, variable } from "./variables.ts";
import { byName, joined, literal, setOf, shownAs, UNSEEN, unseen, type Word } from "./word.ts";

const ALIASES = byName({
  "rm ri del erase rd rmdir": "Remove-Item",
  "cp copy cpi": "Copy-Item",
  "mv move mi": "Move-Item",
  "ren rni": "Rename-Item",
  "ni md": "New-Item",
  ac: "Add-Content",
  "ls dir gci": "Get-ChildItem",
  iwr: "Invoke-WebRequest",
  irm: "Invoke-RestMethod",
  iex: "Invoke-Expression",
  "start saps": "Start-Process",
});
const KEYWORDS = setOf(". return try catch finally else do");

const SPACE = /(?:[ \t\r,]|`\r?\n)+|#.*|<#[\s\S]*?(?:#>|$)/y;
const SEPARATOR = /&&|\|\||[;\n|&]/y;
const REDIRECT = /[\d*]?>>?(?:&\d)?/y;
const ASSIGNMENT = /\$(?:env:)?(\w+)[ \t]*=(?!=)/iy;
const VARIABLE = /\$(?:(?:env:)?(\w+)|\{(?:env:)?(\w+)\})|%([A-Z_]+)%/iy;
const EACH = /\$(\w+)[ \t]+in\b/iy;
const MEMBER = /\.(?:FullName|Path)\b/iy;
const HERE_STRING = /@(["'])\r?\n([\s\S]*?)(?:\r?\n\1@|$)/y;
const SINGLE_QUOTED = /'([^']*)'?/y;
const BARE = /[^\s;|&(){},>"'`$%]+|[$%]/y;
const QUOTED = /[^"`$%]+|[$%]/y;
const ESCAPED = /`([\s\S]?)/y;

/** Reads the common forms of PowerShell, and of `cmd /c`, which differs little as far as we look. */
export function readPowerShell(source: string, scope: Scope, reader: Reader): Word {
  let at = 0;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function statements(inGroup: boolean): Word {
    let output = UNSEEN;
    let input: Word | undefined;
    let target: string | undefined;
    while (at < source.length) {
      if (take(SPACE)) continue;
      const separator = take(SEPARATOR)?.[0];
      if (separator) {
        input = separator === "|" || (input && separator === "\n") ? output : undefined;
        if (!input) target = undefined;
      } else if (take(/[)}]/y)) {
        if (inGroup) break;
      } else {
        target = (take(ASSIGNMENT) ?? take(EACH))?.[1]?.toUpperCase() ?? target;
        if (input) scope.set("_", input);
        output = command(input);
        input = undefined;
        if (target) scope.set(target, output);
      }
    }
    return output;
  }

  function command(input: Word | undefined): Word {
    const words: Word[] = [];
    const redirects: Redirect[] = [];
    let redirecting = "";
    let isValue = false;
    while (at < source.length && !/[;\n|&)}]/.test(source.charAt(at))) {
      if (take(SPACE)) continue;
      const redirect = take(REDIRECT)?.[0];
      if (redirect) {
        redirecting = redirect.includes("&") ? "" : redirect;
        continue;
      }
      if (words.length === 0) isValue = /["'$@(]/.test(source.charAt(at)) && !called();
      const word = argument();
      if (redirecting) redirects.push({ target: word, writes: true, appends: redirecting.includes(">>") });
      else if (words.length > 0 || !KEYWORDS.has(word.value)) words.push(word);
      redirecting = "";
    }
    const alias = ALIASES.get(words[0]?.value.toLowerCase() ?? "");
    if (isValue) words.unshift(literal("echo"));
    else if (alias && words[0]) words[0] = { ...words[0], value: alias };
    return reader.run({ ...commandOf(words, input), redirects }, scope, "powershell");
  }

  const called = () => /(?:^|[^&])& *$/.test(source.slice(Math.max(0, at - 4), at));

  function argument(): Word {
    const here = take(HERE_STRING);
    if (here) return literal(here[2] ?? "");
    const start = at;
    if (take(/@?\{/y)) return unseen(group(start).text);
    const pieces: Word[] = [];
    for (let piece = barePiece(); piece; piece = barePiece()) pieces.push(piece);
    if (at === start) at++;
    const word = atHome(joined(pieces), scope, reader);
    const fetches = /^\(.{0,80}\.DownloadString\(/i.test(source.slice(start, Math.min(at, start + 120)));
    return fetches ? { ...UNSEEN, download: [literal(source.slice(start, at))] } : word;
  }

  function barePiece(): Word | undefined {
    const start = at;
    if (take(/@?\(/y)) return group(start);
    const single = take(SINGLE_QUOTED);
    if (single) return literal(single[1] ?? "");
    if (!take(/"/y)) return piece(BARE);
    const pieces: Word[] = [];
    for (let next = piece(QUOTED); next; next = piece(QUOTED)) pieces.push(next);
    take(/"/y);
    return joined(pieces);
  }

  function piece(plain: RegExp): Word | undefined {
    const start = at;
    if (take(/\$\(/y)) return group(start);
    const match = take(VARIABLE);
    if (match) {
      const name = (match[1] ?? match[2] ?? match[3] ?? "").toUpperCase();
      if (plain === BARE) take(MEMBER);
      if (name === "NULL") return literal("");
      if (name === "TRUE" || name === "FALSE") return literal(match[0]);
      return variable(name, match[0], scope, reader) ?? unseen(match[0]);
    }
    const text = take(ESCAPED)?.[1] ?? take(plain)?.[0];
    return text === undefined ? undefined : literal(text);
  }

  function group(start: number): Word {
    const rest = () => {
      const text = source.slice(at);
      at = source.length;
      return text;
    };
    const output = reader.nested(rest, scope, () => statements(true));
    return shownAs(source.slice(start, at), output);
  }

  return statements(false);
}
