// The ordinary ways of asking for a change to a proposal, in English and Chinese. Each must match a whole phrase.
import { choosableKinds, readKinds } from "../charter/gate-kinds.ts";
import { sameName } from "../charter/names.ts";
import type { Permission } from "../core/records/charter.ts";
import { type Topic, topics } from "../core/records/setup.ts";
import { narrow, whole } from "../questions/answer-words.ts";
import { type Change, mayWiden, occasions } from "./changes.ts";
import { type Context, isName } from "./values.ts";

/** Null: the words fit, and what they name does not. */
type Reader = (found: string[], context: Context) => Change | null;
type Wording = { topic: Topic; pattern: RegExp; read: Reader };

const BEFORE =
  "(?:(?:please|also|just|oh|and|but|let['’]?s|(?:can|could) you|i['’]?d like to) |請|也|另外|還有|但是?|不過){0,3}";
const AFTER = "(?: (?:please|instead|for now|for me|at all|too|though|thanks)|就好|即可|就可以|[了吧喔]){0,2}";

const wording = (topic: Topic, sources: string[], read: Reader | Change): Wording[] =>
  sources.map((source) => ({
    topic,
    pattern: whole(`${BEFORE}(?:${source})${AFTER}`),
    read: typeof read === "function" ? read : () => read,
  }));

const DONT = "(?:don['’]?t|do not|never|no need to) ";
const WITHOUT =
  "(?:no|skip|without|drop|disable|turn off|no need for|(?:i )?(?:don['’]?t|do not) (?:need|want|use)) (?:the |a |any )?";
const WITH = "(?:keep|use|enable|turn on|i want) (?:the )?";
const BU = "(?:我?不(?:需要|想要|要|用|必)?|別|關掉|關閉)(?:使用|用)? ?";
const CHIEF = "(?:the )?chief(?:[ -]of[ -]staff)?";
const NAME = `["“「']?([\\p{L}\\p{N}][\\p{L}\\p{N}_.-]*?)["”」']?`;
const RESTARTS = "(?:the )?(?:restarts|restarting)";
const RESTART_THEM = "restart(?: them| (?:the )?(?:sessions|members))?";
const RESUME =
  "(?:auto(?:matic(?:ally)?)?[ -]?)?resum(?:e|ing)(?: work| them)?(?: automatically)?(?: after (?:a |the )?(?:usage |rate )?limits?)?";
const RESUME_ZH = "(?:在?(?:用量|額度)?(?:上限|重置|恢復)之?後)?(?:自動(?:繼續|恢復|喚醒)|繼續|喚醒)(?:工作)?";
const MEMBERS = "(?:them|anyone|(?:the )?(?:running )?(?:members|sessions))";

const off = (noun: string) => `${WITHOUT}(?:${noun})|(?:turn )?(?:the )?(?:${noun}) off`;
const on = (noun: string) => `${WITH}(?:${noun})|(?:turn )?(?:the )?(?:${noun}) on`;

const add: Reader = ([name = "", job], { charter, newcomer }) =>
  isName(name) && topicsNamedIn(name).length === 0 && !/^(?:phone|rule|check|member|session|成員|人)$/i.test(name)
    ? { members: [...charter.members, { ...newcomer, name, job: job ?? newcomer.job }] }
    : null;

const keeping =
  (isKept: boolean): Reader =>
  ([name = ""], { charter: { members } }) =>
    members.some((it) => sameName(it.name, name))
      ? { members: members.filter((it) => sameName(it.name, name) === isKept) }
      : null;

/** A check runs unsandboxed, so prose must not pass for one. */
const RUNNER =
  /^(?:\.\/\S+|make|just|npm|npx|pnpm|yarn|bun|deno|node|vitest|jest|pytest|python3?|uv|poetry|tox|cargo|go|mvn|gradle|dotnet|bundle|rake|rspec|composer|phpunit|swift|mix|ctest|bazel|sh|bash)(?: |$)/;
/** No list of prose is complete, so each word must be a flag, a path or a usual target. Others need backticks. */
const ARGUMENT =
  /^(?:test|run|exec|check|verify|lint|build|ci|unittest|\d+|(?=.*[-:/=_.])[\w:/=.@*-]*[\w/*]|\.|\S*\/\.\.\.|--)$/;

const isCommand = (text: string): boolean =>
  RUNNER.test(text) && text.split(" ").every((word) => RUNNER.test(word) || ARGUMENT.test(word));

const command: Reader = ([text = ""]) => {
  const quoted = /^`([^`]+)`$/.exec(text)?.[1];
  const tests = quoted ?? (isCommand(text) ? text : "");
  return tests.trim() ? { tests: tests.trim() } : null;
};

function kindsIn(text: string): readonly string[] | null {
  const singular = text
    .replace(/\b(push|publish|deploy|install|database|account)(?:es|s|ing|ments?)\b/gi, "$1")
    .replace(/\bdelet(?:es|ing|ions?)\b/gi, "delete")
    .replace(/[和跟與]/g, "、");
  const kinds = readKinds(singular);
  return kinds === undefined || kinds === "all" || kinds.length === 0 ? null : kinds;
}

const gateOnly: Reader = ([text = ""]) => {
  const gate = kindsIn(text);
  return gate && { gate };
};

const gateWithout: Reader = ([text = ""], { charter: { settings } }) => {
  const kinds = kindsIn(text);
  const gated = settings.gate === "all" ? Object.keys(choosableKinds) : settings.gate;
  return kinds && { gate: gated.filter((it) => !kinds.includes(it)) };
};

const PUSH_IF_REVIEWED =
  "(?:(?:they|members) (?:can|may) |allow )?(?:push(?:es|ing)? (?:if|when|once) (?:it['’]?s )?reviewed|" +
  "(?:if|when|once) (?:reviewed|the reviewer passed it),? (?:just )?push)|審查通過就(?:可以|直接)?推送";

/** The one permission that setup offers has a scope. Any other sentence is a rule, and opens no gate. */
export const permissionFrom = (sentence: string): Permission =>
  whole(`(?:just )?(?:${PUSH_IF_REVIEWED})`).test(narrow(sentence))
    ? { sentence, scope: { kind: "push", when: ["reviewed"] } }
    : { sentence };

const wordings: Wording[] = [
  wording(
    "chief",
    [
      `(?:call|name|rename) ${CHIEF}(?: to| as)? ${NAME}`,
      `${CHIEF}(?:['’]s name (?:is|should be)| (?:should be|is) (?:called|named)| name:?) ${NAME}`,
      `把?幕僚長的?(?:名字|名稱)?就?(?:改名[為叫成]?|改叫|改成|取名[為叫]?|叫做?) ?${NAME}`,
    ],
    ([chief = ""]) => (isName(chief) ? { chief } : null),
  ),
  wording(
    "restarts",
    [
      `(?:let |have |i want )?${CHIEF} (?:can |should |to |will )?(?:(?:do|does|handles?|takes? care of) ${RESTARTS}|${RESTART_THEM}|restarts(?: them| sessions)?)`,
      `${RESTARTS}(?: by|:) ${CHIEF}|leave ${RESTARTS} to ${CHIEF}`,
      "(?:讓|由|交給)?幕僚長來?(?:負責|處理)?重啟|重啟就?(?:交給|由|讓)幕僚長來?(?:負責|處理|做)?",
    ],
    { restarts: "chief" },
  ),
  wording(
    "restarts",
    [
      `(?:i(?:['’]ll| will| want to)?|let me) (?:(?:do|handle) ${RESTARTS}|${RESTART_THEM})(?: myself)?`,
      "由?我(?:自己)?來?重啟|重啟由?我(?:自己)?來",
    ],
    { restarts: "owner" },
  ),
  wording("permissions", [`${WITHOUT}(?:standing )?permissions`, `(?:${BU}|沒有)(?:常設)?許可`], { permissions: [] }),
  wording("permissions", [`(${PUSH_IF_REVIEWED})`], ([sentence = ""], { charter }) => ({
    permissions: [...charter.permissions.filter((it) => it.sentence !== sentence), permissionFrom(sentence)],
  })),
  wording("notify", [off("notifications?|alerts"), `${DONT}notify(?: me)?`, `${BU}通知我?`], { notify: [] }),
  wording("notify", [on("notifications"), "(?:要|開啟)通知"], { notify: occasions }),
  wording("desk", [off("desk"), `${BU}工作台`], { desk: false }),
  wording("desk", [on("desk"), "(?:要|使用|開啟)工作台"], { desk: true }),
  wording(
    "actions",
    [
      off("commits?|committing"),
      `${DONT}commit(?: anything)?(?: to git)?|commit nothing`,
      `(?:什麼都)?${BU}(?:提交|commit)(?:任何東西)?`,
    ],
    { commit: false },
  ),
  wording("actions", [`${DONT}(?:tell|brief) ${MEMBERS}(?: yet)?`, `${BU}(?:告訴|告知|通知)(?:執行中的)?成員`], {
    tell: false,
  }),
  wording("actions", [off("tests"), `${DONT}run (?:the |any )?tests`, `${BU}(?:跑|執行)?測試`], { tests: "" }),
  wording(
    "actions",
    [
      "(?:run(?: (?:the )?tests with)?|test with) (.+?)(?: for (?:the )?tests)?",
      "use (.+?) (?:for|to run) (?:the )?tests",
      "(?:the )?test command(?: is| should be|:) (.+?)",
      "(?:測試(?:指令)?(?:改用|改跑|改成|用|是)|改跑|改成執行) ?(.+?)",
    ],
    command,
  ),
  wording(
    "actions",
    [`(?:${DONT}|${WITHOUT})${RESUME}`, `(?:(?:用量|額度)(?:上限|重置|恢復)之?後)?${BU}${RESUME_ZH}`],
    {
      resume: false,
    },
  ),
  wording("actions", [off("gate|gating"), `gate nothing|${DONT}gate anything`, `${BU}把關`], { gate: [] }),
  wording("actions", [on("gate"), "(?:keep|leave) the gate(?: on)?", "gate (?:everything|all)", "全部都?要?把關"], {
    gate: "all",
  }),
  wording(
    "actions",
    [
      "(?:only (?:gate|hold|ask(?: me)? (?:about|before|for))|gate only|just gate) (.+?)",
      "gate (.+?) only",
      "只要?(?:把關|擋|攔)(.+?)",
      "只有(.+?)(?:需?要|才)(?:問我|核准|把關)",
    ],
    gateOnly,
  ),
  wording("actions", [`${DONT}gate (.+?)`, `${BU}把關(.+?)`, "(.+?)不[用必]把關"], gateWithout),
  wording(
    "team",
    [
      `add an? ${NAME}(?: to the team)?`,
      `add (?:an? )?${NAME}(?: ?: ?| who | that )(.+?)`,
      `再?(?:加上?|加入|新增|增加)一?[個位名] ?${NAME}`,
    ],
    add,
  ),
  wording("team", [`(?:${WITHOUT}|remove (?:the )?)${NAME}`, `(?:${BU}|移除 ?|拿掉 ?)${NAME}`], keeping(false)),
  wording("team", [`(?:only|just) (?:the |a )?${NAME}`, `只(?:要|留) ?${NAME}`], keeping(true)),
].flat();

/** A question may only ask, and "too" asks to add where the change would replace the gate or the check. */
const isIndirect = (phrase: string, change: Change): boolean =>
  phrase.endsWith("?") ||
  (!change.permissions && /\balso\b| too$|也|另外|還有/i.test(phrase) && !takesAway.test(phrase));
const takesAway = new RegExp(`^${BEFORE}(?:${DONT}|${WITHOUT}|${BU})`, "iu");

export function readWording(phrase: string, context: Context): { topic: Topic; change: Change } | null {
  const text = narrow(phrase).replace(/^((?:can|could) you .*)\?$/i, "$1");
  for (const { topic, pattern, read } of wordings) {
    const found = pattern.exec(text);
    const change = found && read(found.slice(1), context);
    if (change) return mayWiden(change) && isIndirect(narrow(phrase), change) ? null : { topic, change };
  }
  return null;
}

const keywords: Record<Topic, RegExp> = {
  team: /\b(?:team|members?)\b|團隊|成員/i,
  chief: /\b(?:name[ds]?|rename|call(?:ed)?)\b|名字|名稱|叫/i,
  restarts: /\brestart|重啟/i,
  permissions: /\bpermissions?\b|許可/i,
  notify: /\b(?:notif|alert)|通知/i,
  desk: /\bdesk\b|工作台/i,
  actions: /\b(?:commit|resum|gat(?:e|ing)\b|tests?\b|limits?\b)|提交|測試(?!員|人員)|把關|上限/i,
};

/** The questions that words which could not be read seem to be about. */
export const topicsNamedIn = (text: string): Topic[] => topics.filter((it) => keywords[it].test(text));
