import { Args } from "../shell/args.ts";
import type { Call } from "../shell/call.ts";
import { literal } from "../shell/word.ts";
import { sql } from "../table/queries.ts";
import { always, type Judge, type Program, type World } from "../table/rows.ts";
import { byVerb, isRead } from "../table/verbs.ts";

const toBucket: Judge = (rest, args) => {
  if (rest.slice(1).some((path) => /^\w+:\/\//.test(path))) return "upload";
  return args.texts.includes("mv") && rest[0]?.includes("://") ? "delete_online" : "pass";
};

const emulated: Judge = (_rest, args) =>
  /\/\/(?:localhost|127\.0\.0\.1|localstack|minio)\b/.test(args.value("--endpoint-url") ?? "") ? "pass" : undefined;

/** AWS has thousands of operations, but those that only read keep to a few verbs. */
const awsOperation: Judge = (_rest, args, call) =>
  args.texts.slice(0, 2).some(isRead) ? "pass" : (byVerb(args.texts, args, call) ?? "change_cloud");

/** A hosting service's tool: its exceptions, and then its verbs. */
const service = (rows: Program["rows"] = {}, valued = ""): Program => ({
  valued,
  rows: { "... help": "pass", ...rows, "": byVerb },
});

const CLOUD_CMDLET = /^[a-z]+-(?:az|mg|s3|ec2|rds|iam|lm(?=function)|cfn|ddb|ecs|eks|gcs|gce)[a-z\d]{2,}$/;

/** The PowerShell modules of Azure, AWS and Google have thousands of cmdlets, each named `Verb-PrefixNoun`. */
export function cloudCmdlet({ name, shell }: Call): Program | undefined {
  const verb = shell === "powershell" && CLOUD_CMDLET.test(name) ? name.split("-")[0] : undefined;
  if (verb === undefined) return undefined;
  if (verb === "connect") return always("sign_in");
  if (verb === "write") return always("upload");
  // These only build an object in memory, for a later cmdlet.
  if (/(?:config|context)$/.test(name)) return always("pass");
  const nouns = name.match(/secret|keyvault|role|iam|user|sql|rds/g) ?? [];
  const about = [...nouns, verb === "new" ? "create" : verb].map(literal);
  return always((_rest, _args, call) => {
    const args = new Args([literal(name), ...about]);
    return byVerb(args.texts, args, call);
  });
}

export const cloud: World = {
  aws: service(
    {
      "--endpoint-url": emulated,
      "s3 cp|sync|mv": toBucket,
      "s3 rb": "delete_online",
      "s3 mb": "change_cloud",
      "configure set aws_*": "change_secret",
      "logs start-query|stop-query|start-live-tail": "pass",
      "ssm start-session": "pass",
      "eks update-kubeconfig": "pass",
      "athena|rds-data|redshift-data": sql("--query-string --sql"),
      "ec2 run-instances|allocate-*|request-*": "change_cloud",
      "ecs run-task": "change_cloud",
      "route53domains register-domain|transfer-domain|renew-domain": "money",
      "ses|sesv2|sns send-*|publish": "post",
      "logs|deploy|configservice delete-*": "delete_online",
      "logs|deploy create-*|put-*": "change_cloud",
      deploy: "pass",
      "configure|sts": "pass",
      "* *-*": awsOperation,
    },
    "--profile --region --endpoint-url --output --query --exclude --include --query-string --sql",
  ),
  gcloud: service(
    {
      "storage cp|rsync|mv": toBucket,
      "compute scp * *:*": "upload",
      "components install|update": "install_software",
      "auth revoke|activate-service-account": "sign_in",
      "... billing ... link|unlink": "money",
      "functions call": "change_cloud",
      "deploy ... list|describe": "pass",
    },
    "--project --region --zone --format --account",
  ),
  gsutil: {
    valued: "-h -o -x",
    rows: { "cp|rsync|mv": toBucket, "rm|rb": "delete_online", mb: "change_cloud", "iam|acl ch|set": "change_access" },
  },
  bq: { rows: { query: sql("", 1), rm: "drop_data", "load|mk|cp|update|insert": "change_data" } },
  az: service(
    {
      "account set": "pass",
      "... what-if|list|show": "pass",
      "extension add": "install_software",
      "acr build": "publish_image",
      "pipelines run": "run_workflow",
      "... config-zip": "deploy",
      "* config ... set|delete|add": "change_cloud",
    },
    "--subscription -g --resource-group -n --name -o",
  ),
  func: { rows: { "azure functionapp publish": "deploy" } },
  "vercel vc": service(
    {
      $: "deploy",
      ".|./*|dist|out": "deploy",
      "alias ls|list": "pass",
      "alias *": "change_cloud",
      "domains transfer-in": "money",
    },
    "-t --token -S --scope --cwd -e --env -b --build-env --target -m --meta",
  ),
  "netlify ntl netlify-cli": service({ "api create*|update*|delete*|restore*": "change_cloud" }),
  "fly flyctl": service({ "deploy --build-only": "pass", "config save": "pass" }, "-a --app -c --config"),
  wrangler: service(
    {
      "--local": "pass",
      "d1 execute --remote": sql("--command"),
      "d1 migrations apply --remote": "migrate",
      "d1 execute|migrations": "pass",
    },
    "--command -e --env -c --config",
  ),
  "firebase firebase-tools": service({
    "appdistribution:distribute": "publish_release",
    "functions:config:set|functions:config:unset": "change_secret",
    "login:list": "pass",
  }),
  supabase: service({
    "db reset": "drop_data",
    "db push": "migrate",
    "migration down": "drop_data",
    "migration repair": "migrate",
    "migration up --linked|--db-url": "migrate",
    "stop --no-backup": "delete_volume",
    "config push": "change_cloud",
    "start|stop|migration|db": "pass",
  }),
  heroku: service(
    {
      "config:set|config:unset": "change_secret",
      "addons:create|addons:add|addons:upgrade|ps:type|ps:resize *": "money",
      "pg:psql|psql": sql("-c --command"),
      "pg:copy|pg:push|pg:backups:restore": "drop_data",
      "plugins:install": "install_software",
      "run|run:*": "pass",
    },
    "-a --app -r --remote -c --command",
  ),
  railway: service({ "variables --set": "change_secret", run: "pass" }),
  eb: service({ setenv: "change_secret" }),
  amplify: service({ "add|update|remove": "pass" }),
  convex: service({ "import --replace|--replace-all": "drop_data" }),
  "turso pscale neon neonctl": service({ "db|database shell": sql("", 3), "deploy-request create|deploy": "migrate" }),
  atlas: service({ "migrate|schema apply": "migrate", "schema clean": "drop_data", migrate: "pass" }),
  "sentry-cli": service({ "releases new|finalize|set-commits": "upload" }),
  "doctl hcloud linode-cli vultr-cli scw oci ibmcloud eksctl kops render koyeb dokku cf deployctl vapor shopify sanity auth0 cloudflared swa shuttle databricks":
    service(),
  stripe: {
    rows: {
      "login|logout": "sign_in",
      "post|delete": "money",
      "* create|update|delete|cancel|capture|confirm|pay|refund|void_invoice|send_invoice|finalize_invoice|close|attach|detach":
        "money",
      "* * create|update|delete|cancel": "money",
    },
  },
  twilio: {
    rows: {
      "*:create|*:buy:*|*:update|*:remove": "money",
      "serverless:deploy": "deploy",
      "email:send": "post",
      login: "sign_in",
    },
  },
};
