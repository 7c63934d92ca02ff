import type { Site } from "./call.ts";

/** A program that runs the command in the rest of its words. */
export type Wrapper = {
  /** Its flags that take a value. */
  valued?: string;
  /** Instead of `valued`, where nearly all flags take a value: those that take none. */
  switches?: string;
  /** How many operands of its own stand before the command. */
  skip?: number;
  /** Flags whose value is the folder to run in. */
  folder?: string;
  /** Flags whose value is the command, as shell text. */
  script?: string;
  /** The rest is joined and handed to a shell. */
  joins?: true;
  /** Flags with which it runs nothing. */
  unless?: string;
  place?: Site;
};

const node = { valued: "-p --package -w --workspace --filter -F --prefix", folder: "-C --dir --cwd --prefix" };
const container = {
  switches:
    "-d -i -t -T -it -ti -itd -dit -P -q --rm --init --detach --tty --interactive --privileged --no-deps --build --read-only --service-ports --no-TTY --remove-orphans",
  skip: 1,
  place: "container",
} as const;

/** A key is the program and its subcommands, with `|` between alternatives. The first key that fits counts. */
export const WRAPPERS: Readonly<Record<string, Wrapper>> = {
  "sudo|doas|gsudo|pkexec": { valued: "-u -g -p -h -C -U --user --group", folder: "-D --chdir", unless: "-l -v" },
  su: { script: "-c --command", skip: 1 },
  env: { valued: "-u --unset", folder: "-C --chdir", script: "-S --split-string" },
  "command|builtin": { unless: "-v -V" },
  "exec|nohup|setsid|unbuffer|chronic|winpty|busybox|noglob|corepack|cross-env|call|torsocks|proxychains": {},
  "nice|ionice|stdbuf|strace": { valued: "-n -c -o -e" },
  time: { valued: "-f -o" },
  caffeinate: { valued: "-t -w" },
  "xvfb-run": { valued: "-n -s" },
  "arch|xcrun": { valued: "--sdk -sdk", unless: "-f --find" },
  "timeout|gtimeout": { valued: "-s -k --signal --kill-after", skip: 1 },
  "flock|chroot|taskset|script": { valued: "-w", script: "-c --command", skip: 1 },
  watch: { valued: "-n --interval", joins: true },
  eval: { joins: true },
  hyperfine: { valued: "-w -r -p --warmup --runs --prepare", joins: true },
  sshpass: { valued: "-p -f" },
  wsl: { valued: "-d -u --distribution --user" },
  "tmux new|new-session|new-window|neww|split-window|splitw|respawn-pane": {
    valued: "-s -n -t -L -S -x -y -e -l -F",
    folder: "-c",
    joins: true,
  },
  screen: { valued: "-S -dmS -p", unless: "-X -ls -r" },
  "xterm|alacritty|kitty|konsole|gnome-terminal|wt": { valued: "-d --title" },

  "npx|pnpx|bunx": { ...node, script: "-c --call" },
  "npm|pnpm|yarn|bun exec|dlx|x": { ...node, script: "--call" },
  "pnpm|yarn|bun run": node,
  "pnpm|yarn|bun": node,
  "dotenv|env-cmd": { valued: "-e -f -c -v --file" },
  "uv run": {
    valued: "--with --python -p --project --package --extra --group --env-file",
    folder: "--directory",
  },
  uvx: { valued: "--from --with --python -p" },
  "uv tool run": { valued: "--from --with --python -p" },
  "poetry|pipenv|pdm|hatch|rye|pipx|pixi|conda|mamba|micromamba|devbox run": { valued: "-n -p -e -C --name --spec" },
  "bundle|bundler|rbenv|pyenv|asdf|composer|fnm|opam exec": {},
  "direnv|aws-vault exec": { skip: 1 },
  "dotenvx|doppler|op|infisical|railway run": {
    valued: "-f -p -c -e -s --env --env-file --project --config --service",
  },
  "fvm|spring|sail": {},
  "nix-shell": { script: "--run --command", skip: 99 },
  "nix develop|shell": { skip: 99 },
  "mise exec|x": { skip: 99 },

  "docker|podman|nerdctl exec|run": container,
  "docker|podman|nerdctl compose|container exec|run": container,
  "docker-compose|podman-compose exec|run": container,
  "ddev exec": { place: "container" },
  "kubectl|oc|k exec": { valued: "-n -c --namespace --context --container", skip: 1, place: "server" },
  ssh: { valued: "-i -p -o -l -F -J -L -R -D -E -b -c -m -S -W", skip: 1, joins: true, place: "server" },
  "heroku run": { valued: "-a -r --app --remote", joins: true, place: "server" },
  "fly|flyctl ssh console": { valued: "-a --app", script: "-C --command", place: "server" },
  "gcloud compute ssh": { valued: "--zone --project", script: "--command", skip: 1, joins: true, place: "server" },
};
