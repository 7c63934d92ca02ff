import type { Judge, World } from "./rows.ts";

const BRANCH = /^(?:feat|feature|fix|bugfix|hotfix|chore|release|origin|upstream|dependabot|renovate)\//;

/** `git checkout` takes a branch or a file, and only the look of the name says which. */
const looksLikeFile: Judge = (rest) =>
  rest.some(
    (name) =>
      !BRANCH.test(name) &&
      /^\.\.?(?:\/|$)|[*]|\/$|\.(?!x$)[a-z]{1,6}$|^(?:Makefile|Dockerfile|Gemfile|\.\w+)$/.test(name),
  )
    ? "discard_changes"
    : undefined;

export const git: World = {
  git: {
    valued: "-C -c --git-dir --work-tree -m --message -o --push-option -b -B --source -e --exclude",
    rows: {
      "push|clean|prune -n": "pass",
      "push -f|--force|--force-with-lease|--mirror": "force_push",
      "push ... +*": "force_push",
      "push -d|--delete|--prune": "delete_remote_branch",
      "push ... :*": "delete_remote_branch",
      "push|send-pack": "push",
      "subtree|lfs|subrepo push": "push",
      "svn dcommit": "push",
      "flow * publish": "push",
      "send-email": "post",

      "reset --hard": "discard_changes",
      clean: "discard_changes",
      "rm .|./ -f|--force !--cached": "discard_changes",
      "restore -W|--worktree": "discard_changes",
      "restore !-S|--staged|--ours|--theirs": "discard_changes",
      "checkout|switch -f|--force|--discard-changes": "discard_changes",
      "checkout --ours|--theirs|-b|-B|--orphan|-t|--track": "pass",
      "checkout --": "discard_changes",
      checkout: looksLikeFile,
      "checkout-index -f|--force": "discard_changes",
      "stash drop|clear": "discard_changes",
      "worktree remove -f|--force": "discard_changes",
      "submodule deinit -f|--force": "discard_changes",

      "branch -D": "delete_history",
      "branch -d|--delete -f|--force": "delete_history",
      "filter-branch|filter-repo|prune !--analyze": "delete_history",
      "reflog expire|delete": "delete_history",
      "update-ref -d": "delete_history",
      gc: (_rest, args) => (/^(?:now|all)$/.test(args.value("--prune") ?? "") ? "delete_history" : undefined),
      "lfs migrate import|export": "delete_history",
    },
  },
  "git-filter-repo bfg": { rows: { "!--analyze": "delete_history" } },
  jj: { rows: { "git push": "push" } },
  "hg sl": {
    rows: {
      push: "push",
      "purge|revert": "discard_changes",
      "update|up -C|--clean": "discard_changes",
      strip: "delete_history",
    },
  },
  svn: { rows: { "commit|ci|import": "push", revert: "discard_changes" } },
  gt: { rows: { "submit|ss": "push", "stack submit": "push", merge: "merge_request" } },
  dvc: { rows: { push: "upload", "gc|destroy": "delete_history" } },
};
