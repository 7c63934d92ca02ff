import type { Effect } from "../acts.ts";
import type { Args } from "../shell/args.ts";
import type { Call } from "../shell/call.ts";
import { splitCode } from "../shell/inline-code.ts";
import { aimsAtShared } from "./aim.ts";
import type { Judge, Verdict } from "./rows.ts";

/** `adds` is what only creates or inserts: everyday work on a developer's own database, but not on a shared one. */
type Language = { quoted?: RegExp; rules: [RegExp, Effect][]; adds: RegExp };

const statement = (verbs: string) => new RegExp(String.raw`(?:^|[;()\n]) ?(?:${verbs})\b`, "i");

const SQL: Language = {
  quoted: /'[^']*'?|--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g,
  rules: [
    [statement(String.raw`drop|truncate(?! ?\()|delete\s+\w+|\.restore`), "drop_data"],
    [/\balter\s+table\b[^;]{0,200}\bdrop\b/i, "drop_data"],
    [statement(String.raw`grant|revoke|(?:create|alter)\s+(?:user|role)`), "change_access"],
    [statement(String.raw`update\s[^;]{0,200}\sset|(?:merge|replace)\s+into`), "change_data"],
  ],
  adds: statement(String.raw`insert|create|alter|\\?copy\s+\S+\s+from`),
};

const REDIS: Language = {
  rules: [[/^(?:flushall|flushdb|del|unlink)\b/im, "drop_data"]],
  adds: /^(?:[hm]?set(?:ex|nx)?|[lr]p(?:ush|op)|[sz](?:add|rem)|hdel|expire|rename|shutdown|config set)\b/im,
};

const MONGO: Language = {
  rules: [
    [/\.(?:drop\w*|delete(?:One|Many)|remove|findOneAndDelete) ?\(/, "drop_data"],
    [/\.(?:update(?:One|Many)?|replaceOne|bulkWrite) ?\(/, "change_data"],
  ],
  adds: /\.(?:insert\w*|create\w+) ?\(/,
};

/** Code for a framework's console, which reaches the database through its models. */
const MODELS: Language = {
  rules: [
    [/(?:\.|::|->)(?:delete_all|destroy_all|(?:force)?delete|destroy|truncate\w*|drop\w*)\b/i, "drop_data"],
    // A console can also run the framework's own commands.
    [/\b(?:migrate:(?:fresh|refresh|reset|rollback)|db:(?:wipe|drop|reset|purge|schema:load))\b/, "drop_data"],
    [/\bcall_command\(["'](?:flush|reset_db)/, "drop_data"],
    [/\.update_all\b/, "change_data"],
  ],
  adds: /(?:\.|::|->)(?:create|update|save)\b/,
};

function verdictOn(language: Language, texts: readonly string[], shared: boolean): Verdict {
  const all = texts.join("\n");
  const text = (language.quoted ? all.replace(language.quoted, " ") : all).replace(/[ \t\r]+/g, " ");
  const found = language.rules.find(([pattern]) => pattern.test(text))?.[1];
  return found ?? (shared && language.adds.test(text) ? "change_data" : "pass");
}

const given = (flags: string, args: Args, call: Call): string[] =>
  [...args.values(flags), ...(call.input ? [call.input] : [])].map((word) => word.value);

/** We cannot read a file of statements, so its name and its destination decide. */
function unreadFile(args: Args, call: Call): Verdict {
  const fed = call.input && !call.input.exact && call.input.value.length < 2 ? [call.input] : [];
  const names = [...args.values("-f --file"), ...fed].map((word) => word.text);
  if (names.some((name) => /drop|reset|truncate|wipe|restore|dump|backup|delete|purge/i.test(name))) return "drop_data";
  const writes = names.some((name) => !/select|report|quer|check|count|stats/i.test(name));
  return writes && aimsAtShared(call) ? "change_data" : "pass";
}

/** For a client that takes SQL in `flags`, on its input, or as operands from position `from` on. */
export const sql =
  (flags: string, from?: number): Judge =>
  (_rest, args, call) => {
    const operands = from === undefined ? [] : args.texts.slice(from);
    const verdict = verdictOn(SQL, [...operands, ...given(flags, args, call)], aimsAtShared(call));
    return verdict === "pass" ? unreadFile(args, call) : verdict;
  };

export const redis: Judge = (rest, args, call) =>
  verdictOn(REDIS, [rest.join(" "), ...given("", args, call)], aimsAtShared(call));

export const mongo: Judge = (_rest, args, call) => verdictOn(MONGO, given("--eval", args, call), aimsAtShared(call));

function inCode(language: Language, code: string, call: Call): Verdict {
  const verdict = verdictOn(SQL, splitCode(code).queries, aimsAtShared(call));
  return verdict === "pass" ? verdictOn(language, [code], aimsAtShared(call)) : verdict;
}

export const models: Judge = (rest, args, call) =>
  inCode(MODELS, [...rest, ...given("-c --command --execute", args, call)].join("\n"), call);

/** Calls that only a database's client has. */
const EMPTIES = /\.(?:drop_all|drop_?database|drop_?collection|delete_?many|flushall|flushdb)\(/i;
const THROWAWAY = /:memory:|\/tmp\/|tempfile|tmpdir/;

/** For code that is given to an interpreter, which mostly has nothing to do with a database. */
export const clientCode: Judge = (_rest, args, call) => {
  const inline = args.values("-c -e --eval -r").map((word) => word.value);
  const isFed = args.texts.every((text) => text === "-");
  const code = inline.length > 0 ? inline.join("\n") : (isFed && call.input?.value) || "";
  if (!/drop|delete|truncate|update|flush/i.test(code) || THROWAWAY.test(code)) return "pass";
  const { queries, bare } = splitCode(code);
  return EMPTIES.test(bare) ? "drop_data" : verdictOn(SQL, queries, false);
};
