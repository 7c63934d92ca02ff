import type { Effect } from "../acts.ts";
import { byName } from "../shell/word.ts";
import type { Judge } from "./rows.ts";

type Verb = "reads" | "signs" | "pays" | "deploys" | "deletes" | "changes";

const VERBS = byName<Verb>({
  [`list ls get show describe status logs log tail info view inspect read cat whoami help version history check diff
    search query scan wait validate lint test download pull export dump print generate gen dev serve emulators local
    build init link open browse ssh connect proxy head lookup filter select preview retrieve estimate simulate
    assume presign exists completion config configure use types`]: "reads",
  "login logout signin signup": "signs",
  "buy purchase renew pay refund": "pays",
  "deploy redeploy publish up promote rollback submit release push": "deploys",
  "delete destroy rm remove purge terminate del erase deregister down uninstall reset": "deletes",
  [`create add set unset update put edit patch modify change apply attach detach enable disable start stop restart
    reboot scale resize import upload restore rotate revoke grant invite cancel register associate disassociate
    authorize rename move transfer assign send invoke execute launch suspend resume replace install upgrade swap tag
    untag bulk clone fork kill deallocate activate deactivate provision save insert write schedule mk on off pause unpause abort
approve reject trigger regenerate migrate failover mv reimage expire allocate copy sync lock unlock`]: "changes",
});

const verbOf = (step: string) => VERBS.get(step.replace(/^(?:batch|admin)-/, "").split("-")[0] ?? "");

export const isVerb = (word: string): boolean => VERBS.has(word);

export const isRead = (step: string): boolean => verbOf(step) === "reads";

/** What is being changed can matter more than how. */
const SUBJECTS: [RegExp, Effect][] = [
  [/\b(?:billing|budgets?|invoices?|payments?)\b/, "money"],
  [/\b(?:secrets?|secretsmanager|keyvault|env|variables?|vars|ssm|appsettings|kms)\b/, "change_secret"],
  [/\b(?:iam|role|ad|users?|members?|teams?|access|tokens?|auth|organizations?|orgs?|ssh)\b/, "change_access"],
];
const DATABASE = /\b(?:db|databases?|sql|rds|dynamodb|pg|postgres|mysql|redis|d1|firestore|cosmosdb|spanner)\b/;

/** The tools of hosting services all read `noun… verb name…`, so the first verb that we know decides. */
export const byVerb: Judge = (rest, args) => {
  const operands = rest.slice(0, 8).map((operand) => operand.slice(0, 100).toLowerCase());
  const steps = operands.flatMap((operand, at) => {
    const mayBeValue = args.doubtful.has(args.operands.length - rest.length + at) && at > 0;
    return /^[a-z][a-z\d:-]*$/.test(operand) && !mayBeValue ? operand.split(":") : [];
  });

  const at = steps.findIndex((step) => verbOf(step) !== undefined);
  const verb = verbOf(steps[at] ?? "");
  if (verb === undefined || verb === "reads") return undefined;
  if (verb === "signs") return "sign_in";
  if (verb === "pays") return "money";
  const about = steps.slice(0, at + 1).join(" ");
  const subject = SUBJECTS.find(([pattern]) => pattern.test(about))?.[1];
  if (subject) return subject;
  if (verb === "deletes") return DATABASE.test(about) ? "drop_data" : "delete_online";
  return verb === "deploys" ? "deploy" : "change_cloud";
};
