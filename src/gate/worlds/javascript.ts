import { always, type Judge, onServer, type Program, type World } from "../table/rows.ts";
import { scaffold } from "./files.ts";
import { anyTask, taskNamed } from "./tasks.ts";

const valued =
  "--prefix -C --dir --cwd -w --workspace --filter -F --registry --omit --include --loglevel --cache --tag --reporter --network-timeout --store-dir --cache-folder --mode --install-strategy --network-concurrency --linker --os --cpu";

const global: Judge = (_rest, args) => (args.value("--location") === "global" ? "install_software" : undefined);

/** Given a folder, `pnpm deploy` is a built-in that copies a package there, and no longer the script of that name. */
const copiesPackage: Judge = (_rest, args, { name }) =>
  name === "pnpm" && args.texts[0] === "deploy" && /^(?:out|dist|pruned)$|[\\/]/.test(args.texts[1] ?? "")
    ? "pass"
    : undefined;

const rows: Program["rows"] = {
  "install|i|add|update|up|upgrade|link -g|--global": "install_software",
  "uninstall|remove|rm|un|r -g|--global": "remove_software",
  "global add|upgrade": "install_software",
  "global remove": "remove_software",
  "install|i": global,
  "install|i|in|add|a *": (_rest, args) => (args.texts.at(-1) === "." ? "pass" : "add_dependency"),
  "create|init vite*": (rest, args, call) =>
    call.words.some(({ value }) => value === "--overwrite") ? scaffold(rest, args, call) : undefined,
  "self-update": "install_software",
  publish: "publish_package",
  "unpublish|deprecate": "withdraw_release",
  "dist-tag|dist-tags|tag add|rm|remove": "publish_release",
  "login|logout|adduser": "sign_in",
  "owner|access|token|team|org add|rm|remove|set|grant|revoke|create|destroy|public|restricted": "change_access",
  "profile set|enable-2fa|disable-2fa": "change_access",
  "run|run-script": taskNamed,
};

export const javascript: World = {
  npm: { valued, rows },
  // To pnpm, `-w` means the workspace's root and takes no value.
  "pnpm yarn bun": {
    valued: valued.replace(" -w ", " "),
    rows: { ...rows, "deploy *": copiesPackage, "workspaces ... run": taskNamed, "": taskNamed },
  },
  corepack: { rows: { "prepare|install|use *": "install_software" } },
  "shadcn shadcn-ui sv storybook typesync": { rows: { add: "add_dependency" } },
  ni: { rows: { "*": "add_dependency" } },
  nr: always(taskNamed),
  deno: {
    rows: {
      "install|uninstall -g|--global": "install_software",
      "add|install * !-e|--entrypoint": "add_dependency",
      upgrade: "install_software",
      publish: "publish_package",
      deploy: "deploy",
      task: taskNamed,
    },
  },
  lerna: { rows: { publish: "publish_package", "version !--no-push": "push", add: "add_dependency", run: anyTask } },
  "changeset changesets jsr vsce ovsx clasp": {
    rows: {
      publish: "publish_package",
      unpublish: "withdraw_release",
      "push|deploy": "deploy",
      add: (rest) => (rest.length > 0 ? "add_dependency" : "pass"),
    },
  },
  "semantic-release release-it np": {
    dry: "-d --preview --noop --print --changelog --release-version",
    rows: { "": "publish_release" },
  },
  auto: { rows: { "shipit|release|canary": "publish_release" } },
  "release-please": { rows: { "release-pr|github-release": "publish_release" } },
  "gh-pages": always("deploy"),
  surge: { rows: { "list|whoami": "pass", teardown: "delete_online", "": "deploy" } },
  chromatic: always("upload"),
  "web-ext": { rows: { sign: "publish_package" } },
  "electron-builder": {
    valued: "-p --publish",
    rows: { "-p|--publish": (_rest, args) => (args.value("-p --publish") === "never" ? "pass" : "publish_release") },
  },
  "electron-forge": { rows: { publish: "publish_release" } },
  "ng angular astro nuxi docusaurus": {
    rows: { add: "add_dependency", "module add": "add_dependency", deploy: "deploy" },
  },
  // Fetching the test browsers restores a declared dependency; their system libraries do not.
  playwright: { rows: { "install --with-deps": "install_software", "install-deps": "install_software" } },
  "nvm fnm volta n": { rows: { "install|i *": "install_software", uninstall: "remove_software" } },
  "pm2 forever": { rows: { deploy: "deploy", "restart|reload|stop|delete|start|kill": onServer("change_server") } },
  hardhat: {
    valued: "--network",
    rows: {
      "run|deploy|ignition --network": (_rest, args) =>
        /^(?:localhost|hardhat)$/.test(args.value("--network") ?? "") ? "pass" : "money",
    },
  },
};
