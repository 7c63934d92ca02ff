// The duties run after every input. A duty acts on how things stand, not on what just happened, so none can miss its
// moment. There is one pass, and each group reads what the groups before it have changed: in another order, a
// consequence would wait for the next input, or mail would leave that a later duty was about to withdraw.

import { closeLapsedApprovals } from "./authority/approvals.ts";
import { watchBudget } from "./authority/budget.ts";
import { assumeOverdue } from "./authority/deadlines.ts";
import { closeThawQuestion } from "./authority/freeze.ts";
import { expireGrants } from "./authority/grants.ts";
import type { Draft } from "./core/draft.ts";
import { retryEffects } from "./core/failed-effects.ts";
import { finishJobs, handOutJobs } from "./jobs/progress.ts";
import { deliverMail, dropMootMail } from "./mail/delivery.ts";
import { pruneNews } from "./mail/news.ts";
import { raiseAlerts } from "./owner/alerts.ts";
import { followWithCharterFile } from "./owner/checkout.ts";
import { isNewsDue, wakeChief } from "./owner/digest.ts";
import { finishWork } from "./owner/finished-work.ts";
import { commitPage, movePage, writePage } from "./owner/page.ts";
import { followPushes } from "./owner/phone.ts";
import { sendDailyRecap } from "./owner/recap.ts";
import { followDialogs } from "./questions/dialogs.ts";
import { trackIncidents } from "./recovery/incidents.ts";
import { advanceRestarts } from "./recovery/restart-steps.ts";
import { resumeHalted } from "./recovery/resuming.ts";
import { superviseMembers } from "./recovery/supervising.ts";
import { seatJoiners } from "./sessions/joining.ts";
import { seatByAppChat, seatByName } from "./sessions/roster.ts";
import { beginDay } from "./sessions/spending.ts";
import { noticeSilentInterrupts } from "./sessions/stops.ts";
import { followHandoffs } from "./work/handoffs.ts";
import { remindIdle } from "./work/reminders.ts";
import { collectReplies } from "./work/replies.ts";
import { handOnReports } from "./work/reports.ts";

export const duties: Record<string, (team: Draft) => void> = {
  // Whether anyone may be woken at all.
  beginDay,
  watchBudget,

  // Who has which seat, and whose turn is over. All the rest asks that. A restart can change a seat, and goes by
  // whether the old session's turn has ended.
  seatByAppChat,
  seatJoiners,
  seatByName,
  noticeSilentInterrupts,
  collectReplies,
  advanceRestarts,

  // What belonged to a session that has gone, or has run out, is closed before anyone is told of it.
  closeLapsedApprovals,
  closeThawQuestion,
  expireGrants,
  followDialogs,
  assumeOverdue,

  // Work moves on. A report may make a hand-off, and work is finished only when none of its hand-offs is open.
  followHandoffs,
  handOnReports,
  finishJobs,
  finishWork,
  handOutJobs,

  // Members that should be working are woken. Any mail above is a reason to start one, and spares it a reminder.
  superviseMembers: (team) => superviseMembers(team, () => isNewsDue(team)),
  resumeHalted,
  remindIdle,

  // Only what none of that could put right is the owner's trouble.
  trackIncidents,

  // The mail is now complete, so all of it for one session leaves in one post. A digest that is no longer needed
  // must be dropped before the chief can get the next.
  dropMootMail,
  pruneNews,
  wakeChief,
  deliverMail,

  // An alert waits for the chief's turn and covers mail that is stuck, and each alert is also a push.
  sendDailyRecap,
  raiseAlerts,
  followPushes,

  // Last, since anything above may have changed the page, or freed the checkout.
  retryEffects,
  followWithCharterFile,
  writePage,
  movePage,
  commitPage,
};
