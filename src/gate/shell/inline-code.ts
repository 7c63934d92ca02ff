import { HOLE, literal, unseen, type Word } from "./word.ts";

const STRING = String.raw`"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\x60[^\x60]*\x60?`;
const RUNS = String.raw`system|execSync|subprocess\.(?:run|call|check_call|check_output|Popen)`;
const REMOVES = String.raw`rmtree|rmSync|unlinkSync|rm_rf|os\.(?:remove|unlink)|(?:fs|promises)\.(?:rm|unlink)`;
const ARGUMENT = String.raw`(?:os\.path\.expanduser\()?(\[[^\]]{0,500}\]|(?:"[^"\n]{0,500}"|'[^'\n]{0,500}')(?= ?[,)]))`;

/** Strings and comments are matched too, so that a call which is only mentioned inside one is passed over. */
const TOKEN = new RegExp(String.raw`\b(?:(${RUNS})|${REMOVES})\(${ARGUMENT}|${STRING}|(?:#|//) .*`, "g");

/** Shell text for the plainest ways in which Python, JavaScript or Ruby runs a command or removes a path. */
export function commandsInCode(code: Word): Word[] {
  return [...code.value.matchAll(TOKEN)].flatMap(([, runs, argument]) => {
    if (argument === undefined) return [];
    const isList = argument.startsWith("[");
    const items = argument
      .slice(1, -1)
      .split(isList ? /\s*,\s*/ : "\n")
      .map((item) => (isList && !/^\s*["']/.test(item) ? HOLE : item.trim()));
    const text = runs ? items.join(" ") : `rm -r ${items.join(" ").replace(/[^\w~/.\0-]/g, "\\$&")}`;
    return [text.includes(HOLE) ? unseen(argument, text) : literal(text)];
  });
}

const QUERIES = "execute|executescript|exec|query|prepare|run|statement|unprepared|executeRaw(?:Unsafe)?";
const QUERY = new RegExp(String.raw`\b(?:${QUERIES})\( ?(?:text\()?f?(${STRING})|${STRING}|(?:#|//) .*`, "g");

/** The strings that the code hands to a database, and the code itself without its strings and comments. */
export function splitCode(code: string): { queries: string[]; bare: string } {
  const queries: string[] = [];
  const bare = code.replace(QUERY, (_, query?: string) => {
    if (query) queries.push(query.replace(/^["'`]+/, ""));
    return '""';
  });
  return { queries, bare };
}
