import { setOf } from "../shell/word.ts";
import { migration } from "../table/aim.ts";
import type { Judge, World } from "../table/rows.ts";

const HARMLESS = setOf(`test tests spec check checks lint dry dryrun plan validate verify status notes changelog
  help diff list show logs log info prepare local watch typecheck smoke config utils helpers preflight`);
/** These make the rest of a name into a variant, as in `build:release`, unless `and` joins two steps. */
const BUILDS = setOf("build assemble bundle compile package generate gen start install clean pack sign read get");
const DATABASE = setOf("db database schema prisma ecto migrate migration migrations data tables drizzle supabase");
const DESTROYS = setOf("reset drop wipe nuke purge truncate fresh rollback undo revert destroy flush recreate restore");

/** Judges a package script, a make target or a script file by its name, which is all that we can see of it. */
export const taskNamed: Judge = ([name = ""], args, call) => {
  const parts = name
    .slice(0, 100)
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
  const has = (...wanted: string[]) => wanted.some((part) => parts.includes(part));
  const [first = ""] = parts;
  if (name.includes("=") || parts.some((part) => HARMLESS.has(part))) return undefined;
  if (call.words.some((word) => /^(?:DRY_?RUN=[^0f]|--check$|--dry$)/i.test(word.value))) return undefined;
  if (call.env.some((word) => /^DRY_?RUN=[^0f]/i.test(word.value))) return undefined;
  if (parts.some((part) => DATABASE.has(part))) {
    if (parts.some((part) => DESTROYS.has(part)) || (has("down") && has("migrate", "migration"))) return "drop_data";
    if (has("push", "deploy", "prod", "production", "staging", "remote"))
      return has("backup", "dump", "pull", "studio") ? undefined : "migrate";
    if (has("migrate", "seed")) return migration([], args, call);
  }
  if (has("wipe", "nuke") || (has("delete", "purge", "truncate") && has("all", "prod", "production", "users")))
    return has("cache", "caches", "modules", "build") ? undefined : "delete_data";
  if (first === "send" && has("email", "emails", "mail", "sms", "newsletter", "campaign", "invites")) return "post";
  if (BUILDS.has(first) && !has("and", "deploy", "push", "publish")) return undefined;
  if (has("deploy", "redeploy", "ship", "rollout", "promote")) return "deploy";
  if (has("destroy", "undeploy")) return "delete_online";
  if (has("publish", "unpublish")) return "publish_package";
  if (has("release") && !has("build", "debug")) return "publish_release";
  if (has("apply") && has("tf", "terraform", "infra", "k8s")) return "change_cloud";
  if (has("push") && (parts.length === 1 || has("docker", "image", "images"))) return "publish_image";
  return first === "upload" ? "upload" : undefined;
};

export const anyTask: Judge = (rest, args, call) =>
  rest
    .slice(0, 20)
    .map((name) => taskNamed([name], args, call))
    .find(Boolean);

/** Judges a script file by its name. */
export const scriptNamed: Judge = (rest, args, call) => {
  const path = call.words[0]?.value ?? "";
  const isScript =
    /\.(?:sh|bash|ps1|py|rb|php|[cm]?[jt]s)$/.test(call.name) || /^(?:\.[\\/]|bin\/|scripts?\/)/.test(path);
  if (call.name.endsWith(".env") || /^(?:status|logs|check|plan|help|list)$/.test(rest[0] ?? "")) return "pass";
  return isScript && !path.includes("node_modules")
    ? taskNamed([call.name.replace(/\.\w+$/, "")], args, call)
    : undefined;
};

export const taskRunners: World = {
  "make gmake": {
    valued: "-C -f -I --directory --file",
    dry: "-n --just-print -q",
    rows: {
      "... install|uninstall": (_rest, _args, call) => (call.wrapper?.name === "sudo" ? "install_software" : undefined),
      "": anyTask,
    },
  },
  "just task mage invoke inv fab poe gulp grunt run-s run-p npm-run-all mask": {
    valued: "-f -d --justfile --dir",
    dry: "-n --dry --list -l --show --summary",
    rows: { "": anyTask },
  },
  "turbo nx moon rush": {
    valued: "--filter -F -t --target --targets -p --projects",
    dry: "--dry",
    rows: {
      "add *": "add_dependency",
      "-t|--target|--targets": (_rest, args, call) =>
        anyTask(args.value("-t --target --targets")?.split(",") ?? [], args, call),
      run: anyTask,
      "": taskNamed,
    },
  },
  "bazel bazelisk": { rows: { run: taskNamed } },
};
