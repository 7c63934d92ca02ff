import type { Effect } from "../acts.ts";
import { EVERY_CONTAINER } from "../shell/output.ts";
import type { Judge, Program, World } from "../table/rows.ts";

/** Starting and stopping containers is everyday work, unless they are on another machine. */
const onOtherEngine =
  (effect: Effect): Judge =>
  (_rest, args, { place, env }) => {
    const engine =
      args.value("-H --host --context") ?? env.find((word) => /^DOCKER_(?:HOST|CONTEXT)=/.test(word.value))?.value;
    const isLocal = engine === undefined || /unix:|npipe:|localhost|default|desktop|colima|orbstack/.test(engine);
    return place === "server" || !isLocal ? effect : "pass";
  };

const compose: Program["rows"] = {
  "down -v|--volumes": "delete_volume",
  "rm -v": "delete_volume",
  "push|publish": "publish_image",
  "up|down|restart|stop|start|rm": onOtherEngine("deploy"),
};

const pushedBuild: Judge = (_rest, args) =>
  args.has("--push") || args.values("-o --output").some((word) => /type=registry|push=true/.test(word.value))
    ? "publish_image"
    : "pass";

const docker: Program = {
  valued: "-H --host --context --file -p --project-name --profile --env-file -o --output",
  rows: {
    run: onOtherEngine("deploy"),
    push: "publish_image",
    "image|manifest|plugin push": "publish_image",
    "build|buildx|builder": pushedBuild,
    "login|logout": "sign_in",
    "volume rm|remove|prune": "delete_volume",
    "system prune -a|--all|--volumes": "delete_volume",
    // These reach the containers and images of every project on the machine.
    "container prune !--filter": "delete_volume",
    "image prune -a|--all !--filter": "delete_volume",
    "... rm|rmi": (rest) => (rest.includes(EVERY_CONTAINER) ? "delete_volume" : undefined),
    "system reset": "delete_volume",
    "machine rm|reset": "delete_volume",
    "stack deploy|up": "deploy",
    "stack|service rm|remove": "delete_online",
    "service create|update|scale|rollback": "deploy",
    "plugin install": "install_software",
    "restart|stop|start|rm|kill": onOtherEngine("change_server"),
    ...Object.fromEntries(Object.entries(compose).map(([pattern, row]) => [`compose ${pattern}`, row])),
  },
};

/** Only a context that the command itself names can be known to be a cluster on this machine. */
const localCluster: Judge = (_rest, args) =>
  /^(?:kind-|k3d-|minikube$|docker-desktop$|orbstack$|colima$)/.test(args.value("--context --kube-context") ?? "")
    ? "pass"
    : undefined;

export const containers: World = {
  "docker podman nerdctl buildah finch": docker,
  "docker-compose podman-compose": { valued: "--file -p --project-name", rows: compose },
  sail: { rows: { "down -v|--volumes": "delete_volume" } },
  "skopeo crane oras ko cosign": {
    rows: {
      "copy|cp|push|sync|sign|tag": "publish_image",
      delete: "withdraw_release",
      apply: "deploy",
      login: "sign_in",
    },
  },
  pack: { rows: { "--publish": "publish_image" } },
  "kubectl oc k": {
    valued: "-n --namespace --context --kubeconfig -f -l -o -c",
    rows: {
      "": localCluster,
      delete: "delete_online",
      "create secret": "change_secret",
      "apply view-last-applied": "pass",
      "apply|create|replace|run|expose|new-app|start-build": "deploy",
      "rollout restart|undo|pause|resume": "deploy",
      "patch|edit|set|scale|autoscale|label|annotate|taint|drain|cordon|uncordon": "change_cloud",
      "cp * *:*": "upload",
      "krew install": "install_software",
    },
  },
  helm: {
    valued: "-n --namespace --kube-context",
    rows: {
      "": localCluster,
      "install|upgrade|rollback": "deploy",
      "uninstall|delete|del|un": "delete_online",
      "push|cm-push": "publish_package",
      "plugin install": "install_software",
      "registry login": "sign_in",
    },
  },
  "helmfile skaffold devspace kapp tk": {
    rows: { "apply|sync|deploy|run": "deploy", "destroy|delete|purge": "delete_online" },
  },
  argocd: {
    rows: { "app sync|rollback|create|set|patch": "deploy", "* delete|rm": "delete_online", login: "sign_in" },
  },
  flux: {
    dry: "--export",
    rows: { "bootstrap|reconcile|install|create|suspend|resume": "deploy", "delete|uninstall": "delete_online" },
  },
  istioctl: { rows: { "install|upgrade": "deploy", uninstall: "delete_online" } },
  velero: { rows: { "restore create": "change_cloud", "* delete": "delete_online" } },
  "minikube kind colima vagrant multipass": { rows: { "delete|destroy": "delete_volume" } },
};
