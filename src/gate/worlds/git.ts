import {
  allChanges,
  allStashes,
  branches,
  checkedOut,
  cleaned,
  hardReset,
  looksLikeFile,
  oneStash,
  removedChanges,
  restored,
  risking,
  type StakeIn,
  worktree,
} from "../table/discards.ts";
import type { Judge, World } from "../table/rows.ts";

const discards = (stakeIn?: StakeIn): Judge => risking("discard_changes", stakeIn);
const rewrites = (stakeIn?: StakeIn): Judge => risking("delete_history", stakeIn);

export const git: World = {
  git: {
    valued: "-C -c --git-dir --work-tree -m --message -o --push-option -b -B --source -s -e --exclude",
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

      "reset --hard": discards(hardReset),
      clean: discards(cleaned),
      "rm -f|--force !--cached": discards(removedChanges),
      "restore -W|--worktree": discards(restored),
      "restore !-S|--staged|--ours|--theirs": discards(restored),
      "checkout|switch -f|--force|--discard-changes": discards(allChanges),
      "checkout --ours|--theirs|-b|-B|--orphan|-t|--track": "pass",
      "checkout --": discards(checkedOut),
      checkout: (rest, args, call) =>
        risking(rest.some(looksLikeFile) ? "discard_changes" : "delete_unsaved", checkedOut)(rest, args, call),
      "checkout-index -f|--force": discards(allChanges),
      "read-tree --reset -u": discards(allChanges),
      "stash drop": discards(oneStash),
      "stash clear": discards(allStashes),
      "worktree remove -f|--force": discards(worktree),
      "submodule deinit -f|--force": discards(),

      "branch -D": rewrites(branches),
      "branch -d|--delete -f|--force": rewrites(branches),
      "filter-branch|filter-repo|prune !--analyze": rewrites(),
      "reflog expire|delete": rewrites(),
      "update-ref -d": rewrites(),
      gc: (rest, args, call) =>
        /^(?:now|all)$/.test(args.value("--prune") ?? "") ? rewrites()(rest, args, call) : undefined,
      "lfs migrate import|export": rewrites(),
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
