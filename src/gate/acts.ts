/** `account` is accounts or money. `impersonate` is whatever Claude Code could take for the owner's own typing. */
export const gateKinds = [
  "push",
  "publish",
  "deploy",
  "install",
  "delete",
  "database",
  "account",
  "impersonate",
] as const;
export type GateKind = (typeof gateKinds)[number];

/** `command` is one that the charter lists by name, whatever else it does. */
export type ActKind = GateKind | "command";

export const kindOfEffect = {
  push: "push",
  force_push: "push",
  delete_remote_branch: "push",
  merge_request: "push",
  publish_package: "publish",
  publish_image: "publish",
  publish_release: "publish",
  withdraw_release: "publish",
  post: "publish",
  upload: "publish",
  web_write: "publish",
  deploy: "deploy",
  change_cloud: "deploy",
  change_server: "deploy",
  run_workflow: "deploy",
  add_dependency: "install",
  install_software: "install",
  remove_software: "install",
  run_download: "install",
  change_system: "install",
  delete_outside: "delete",
  delete_project: "delete",
  delete_unknown: "delete",
  delete_irreplaceable: "delete",
  delete_unsaved: "delete",
  delete_data: "delete",
  end_sessions: "delete",
  discard_changes: "delete",
  delete_history: "delete",
  delete_volume: "delete",
  delete_online: "delete",
  erase_device: "delete",
  drop_data: "database",
  change_data: "database",
  migrate: "database",
  sign_in: "account",
  change_access: "account",
  change_secret: "account",
  change_settings: "account",
  money: "account",
  launch_claude: "impersonate",
  type_in_terminal: "impersonate",
  listed_command: "command",
} as const satisfies Record<string, ActKind>;
export type Effect = keyof typeof kindOfEffect;

/** All paths are absolute. A `cwd` with a drive letter selects Windows paths, in either shell. */
export type Where = {
  shell: "bash" | "powershell";
  cwd: string;
  /** The project's root and the session's checkout. */
  project: readonly string[];
  home: string;
  temp: readonly string[];
  /** The charter's patterns for further commands to gate. */
  gatedCommands?: readonly string[];
};

export type Act = {
  kind: ActKind;
  effect: Effect;
  /** The simple command that does it, without its wrappers. */
  words: readonly string[];
  /** False if the words do not tell all: they hold an expansion we cannot see, or the act is in the input. */
  exact: boolean;
};
