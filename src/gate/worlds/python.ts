import type { Judge, World } from "../table/rows.ts";
import { taskNamed } from "./tasks.ts";

const valued = `-r --requirement -c --constraint -e --editable -i --index-url --extra-index-url -f --find-links -t --target
  --python -p --prefix --cache-dir --timeout --retries --no-binary --only-binary --trusted-host --group --extra
  --directory --project --progress-bar --upgrade-strategy --config-settings --root-user-action`;

/** The project itself, and the tools that every fresh environment refreshes. */
const NOT_NEW = /^\.|^dist\/|^(?:pip|setuptools|wheel)$/;

const pipInstall: Judge = (rest, args) => {
  const fetched = args.values("-e --editable").some((word) => word.value.includes("://"));
  if (!fetched && rest.every((name) => NOT_NEW.test(name))) return "pass";
  return args.has("--user --system --break-system-packages") ? "install_software" : "add_dependency";
};

export const python: World = {
  pip: { valued, rows: { install: pipInstall, "uninstall --user|--break-system-packages": "remove_software" } },
  uv: {
    valued,
    rows: {
      "pip install": pipInstall,
      add: "add_dependency",
      "tool|python install|upgrade": "install_software",
      "tool|python uninstall": "remove_software",
      "self update": "install_software",
      publish: "publish_package",
    },
  },
  pipx: {
    rows: {
      "install|inject|upgrade|upgrade-all|reinstall": "install_software",
      "uninstall|uninstall-all": "remove_software",
    },
  },
  "poetry pdm rye hatch flit pixi": {
    rows: {
      "self|global add|install|update": "install_software",
      add: "add_dependency",
      publish: "publish_package",
      "config pypi-token*|http-basic* *": "change_secret",
      run: (rest, args, call) => (/^[\w:-]+$/.test(rest[0] ?? "") ? taskNamed(rest, args, call) : undefined),
    },
  },
  pipenv: { valued, rows: { install: pipInstall } },
  "conda mamba micromamba": {
    valued: "-n --name -p --prefix -c --channel -f --file",
    rows: { "install|create *": "add_dependency", "env remove": "remove_software", "remove --all": "remove_software" },
  },
  "twine maturin anaconda devpi": { rows: { "upload|publish": "publish_package" } },
  "setup.py": { rows: { "... upload|register": "publish_package" } },
  easy_install: { rows: { "*": "install_software" } },
  "mkdocs mike": { rows: { "gh-deploy": "deploy", "deploy -p|--push": "deploy" } },
  "huggingface-cli hf": {
    rows: {
      "upload|upload-large-folder": "upload",
      "repo create": "upload",
      "repo|repo-files ... delete": "delete_online",
      "... login|logout": "sign_in",
    },
  },
  kaggle: { rows: { "* submit|create|version|push": "upload" } },
  modal: {
    rows: {
      deploy: "deploy",
      "app stop": "change_cloud",
      "secret create": "change_secret",
      "volume delete|rm": "delete_online",
    },
  },
  "zappa chalice": { rows: { "deploy|update|rollback": "deploy", "undeploy|delete": "delete_online" } },
};
