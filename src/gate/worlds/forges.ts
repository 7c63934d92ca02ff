import type { Judge, World } from "../table/rows.ts";

const api: Judge = ([path = ""], args) => {
  const sent = args.values("-f -F --field --raw-field --input");
  if (path === "graphql") return sent.some((word) => /\bmutation\b/.test(word.value)) ? "web_write" : "pass";
  const method = args.value("-X --method")?.toUpperCase() ?? (sent.length > 0 ? "POST" : "GET");
  if (method === "GET" || method === "HEAD" || /^\/?markdown/.test(path)) return "pass";
  return method === "DELETE" ? "delete_online" : "web_write";
};

/** Code-hosting sites and their build services. */
export const forges: World = {
  "gh glab hub tea": {
    valued: "-R --repo -X --method -f -F --field --raw-field --input -H --header -q --jq --hostname",
    rows: {
      api,
      "pr|mr merge|accept": "merge_request",
      "pr|mr update-branch|rebase": "push",
      "push|sync": "push",
      "repo sync *": "push",
      "release delete|delete-asset": "withdraw_release",
      "release create|upload|edit": "publish_release",
      "secret|variable set|delete|remove|update": "change_secret",
      "ssh-key|gpg-key|deploy-key|token add|delete|create|revoke|rotate": "change_access",
      "repo deploy-key add|delete": "change_access",
      "auth login|logout|refresh|switch": "sign_in",
      "* delete|item-delete|field-delete": "delete_online",
      "repo|gist create|new|fork": "upload",
      "repo edit|rename|archive|unarchive|transfer|update": "change_settings",
      "workflow enable|disable": "change_settings",
      "workflow|run|ci|pipeline|job|schedule run|rerun|cancel|retry|trigger": "run_workflow",
      "codespace|cs create": "money",
      "extension|ext install": "install_software",
      "pr|mr|issue|label|gist|project|snippet|milestone|discussion create|new|edit|update|close|reopen|comment|note|review|approve|ready|revert|lock|unlock|pin|transfer|item-*d|item-create|item-edit":
        "post",
      "pull-request": "post",
    },
  },
  "buildkite-agent bk": { rows: { "build create|new|rebuild": "run_workflow" } },
  circleci: { rows: { "orb publish": "publish_package", "context store-secret|remove-secret": "change_secret" } },
  jira: { rows: { "issue create|edit|move|assign|comment": "post", "issue delete": "delete_online" } },
};
