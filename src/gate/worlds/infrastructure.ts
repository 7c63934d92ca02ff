import { always, type Judge, type Program, type World } from "../table/rows.ts";

const terraform: Program["rows"] = {
  "apply -destroy": "delete_online",
  destroy: "delete_online",
  apply: "deploy",
  "import|taint|untaint|force-unlock": "change_cloud",
  "state rm|mv|push|replace-provider": "change_cloud",
  "workspace delete": "delete_online",
  "login|logout": "sign_in",
};

const adHoc: Judge = (_rest, args) => {
  const module = args.value("-m --module-name") ?? "command";
  const reads = /^(?:uptime|df|free|cat|ls|hostname|whoami|uname|date|ps|tail|systemctl status)\b/;
  if (/(?:^|\.)(?:ping|setup|debug|stat|gather_facts)$/.test(module)) return "pass";
  return reads.test(args.value("-a --args") ?? "") ? "pass" : "change_server";
};

export const infrastructure: World = {
  "terraform tofu": { rows: terraform },
  terragrunt: { rows: { ...terraform, "run|run-all apply": "deploy", "run|run-all destroy": "delete_online" } },
  pulumi: {
    dry: "--preview-only",
    rows: {
      "up|update": "deploy",
      "destroy|down": "delete_online",
      "stack rm": "delete_online",
      "import|cancel": "change_cloud",
      "state delete|unprotect": "change_cloud",
      "config set --secret": "change_secret",
      "login|logout !--local": "sign_in",
    },
  },
  "cdk aws-cdk cdktf sam serverless sls sst azd copilot ampx": {
    rows: {
      "deploy list": "pass",
      "deploy|bootstrap|sync|rollback|up|provision|pipeline-deploy": "deploy",
      "svc|env|job deploy": "deploy",
      publish: "publish_package",
      "destroy|remove|delete|down": "delete_online",
      "app|svc|env|sandbox delete": "delete_online",
      "secret|secrets set|remove": "change_secret",
    },
  },
  "ansible-playbook": {
    dry: "--check -C --syntax-check --list-tasks --list-hosts --list-tags",
    rows: { "*": "change_server" },
  },
  ansible: { valued: "-m --module-name -a --args -i", dry: "--check -C --list-hosts", rows: { "*": adHoc } },
  "ansible-galaxy": { valued: "-r -p", rows: { "... install *": "add_dependency", "... publish": "publish_package" } },
  packer: { rows: { build: "change_cloud" } },
  nomad: { rows: { "run|stop": "deploy", "job run|stop|revert|dispatch|scale": "deploy" } },
  kamal: {
    rows: {
      "deploy|redeploy|setup|rollback": "deploy",
      "... remove": "delete_online",
      "app|accessory|proxy boot|reboot|start|stop|restart": "change_server",
    },
  },
  "vault bao consul": {
    rows: {
      "kv put|patch|delete|destroy|rollback": "change_secret",
      "write|delete": "change_secret",
      "token|policy|auth|secrets|lease create|revoke|write|delete|enable|disable": "change_access",
      login: "sign_in",
    },
  },
  "doppler infisical": { rows: { "secrets set|delete|upload": "change_secret", "login|logout": "sign_in" } },
  op: { rows: { "item|vault|document create|edit|delete": "change_secret", signin: "sign_in" } },
  certbot: { rows: { "certificates|plugins": "pass", "": "change_server" } },
  "aws-nuke cloud-nuke": always("delete_online"),
};
