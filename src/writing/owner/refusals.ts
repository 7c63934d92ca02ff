import { CHARTER_FILE } from "../../team/charter/charter.ts";
import { settingKeys } from "../../team/core/default-settings.ts";
import type { CharterFault, Language } from "../../team/core/records/charter.ts";
import type { Doubt, Refusal } from "../../team/core/refusal.ts";
import { clip } from "../../team/core/text.ts";
import { settingExpects, settingLabel } from "../charter/settings.ts";
import { catalogue, list, type Sentences, sentenceFor } from "../render/catalogue.ts";
import { describeLapse } from "./questions/questions.ts";
import { howToGrant } from "./questions/round.ts";

const short = (text: string) => clip(text, 80);
const MOST_SENTENCES = 12;
const listed = (sentences: readonly string[]) =>
  sentences
    .slice(0, MOST_SENTENCES)
    .map((it) => `\n- ${clip(it, 200)}`)
    .join("");
const settingsIn = (language: Language) =>
  list(
    language,
    settingKeys.map((key) => `${key} (${settingLabel(key, language)})`),
  );
const or = (items: readonly (string | number)[], none: string) => items.join(", ") || none;

const doubts = catalogue<Sentences<Doubt, "kind">>(
  {
    form: () =>
      'That is not clearly a list of answers. Write "1 yes 2 no, a note", or answer one question in free words with `chief answer --number N "…"`.',
    no_round: () =>
      '"All" means the decisions that you were last shown, and none of those is open. See them with `chief status`.',
    not_open: ({ number }) => `Question ${number} is not open.`,
    conflict: ({ number }) => `Question ${number} has two different answers.`,
  },
  {
    form: () =>
      '無法確定這是一組回答。請寫成「1 是 2 否，補充說明」，或用 `chief answer --number N "…"` 以自己的話回答一題。',
    no_round: () => "「全部」是指上次給你看的那些決定，但它們都已不在等待回答。請用 `chief status` 查看。",
    not_open: ({ number }) => `第 ${number} 題不在等待回答。`,
    conflict: ({ number }) => `第 ${number} 題有兩個不同的回答。`,
  },
);

const refusals: Record<Language, Sentences<Refusal, "code">> = catalogue<Sentences<Refusal, "code">>(
  {
    no_team: () => "This project has no team yet. Run `chief init`, or type /chief:setup in a chat.",
    uninstalled: () =>
      "chief-of-staff was uninstalled. This team's records are kept, and `chief init` takes them up again.",
    team_exists: () => "This project has a team already. Change it with `chief team` or `chief charter`.",
    charter_unconfirmed: () =>
      `${CHARTER_FILE} has not been confirmed for this copy of the project. Run \`chief init\` to look it over and confirm it.`,
    not_our_file: ({ path }) =>
      `${path} exists and is not ours, so it was left alone. Move or rename it, and try again.`,
    git_busy: () => "git is in the middle of something.",
    signing_failed: ({ why }) => `Signing the commit failed (${why}).`,
    page_stashed: () => "It is in git's newest stash, and a new copy would stop `git stash pop`.",
    under_session: () =>
      "This command speaks for the owner, so it does not run under a Claude Code session. The owner can run it in a terminal of their own, or tell the chief of staff. A session uses the team's tools, or /chief:setup.",
    bad_arguments: ({ detail }) => `The arguments are wrong: ${detail}`,
    empty: ({ field }) => `The ${field} is empty. Write something and try again.`,
    too_long: ({ field, limit }) =>
      `The ${field} is over ${limit / 1024} KB. Put it in a file and send the file's path.`,
    unknown_member: ({ name, members }) =>
      `No member is called "${short(name)}". The members are: ${members.join(", ")}.`,
    bad_name: ({ name }) =>
      `"${short(name)}" cannot be a name. Use up to 48 letters, digits, dots, dashes and underscores.`,
    reserved_name: ({ name }) => `"${name}" could be taken for the owner or the service. Choose another name.`,
    name_taken: ({ name }) => `The team already has a "${name}". Choose another name.`,
    chief_stays: () => "The chief of staff cannot be removed. To rename it: `chief charter set chief <name>`.",
    unknown_session: ({ session, running }) =>
      `No running session of this project is called "${short(session)}". Running: ${or(running, "none")}.`,
    ambiguous_session: ({ session, ids }) =>
      `Several sessions are called "${session}". Name one by its id: ${ids.join(", ")}.`,
    not_a_member: () =>
      "This session is a guest, not a member of the team. The owner can type /chief:join <name> here, or add it with `chief team add`.",
    chief_only: () =>
      "Only the chief of staff can do that. Use `ask` for the owner, and SendMessage for other members.",
    to_self: () => "That would go to the chief of staff itself. Name another member.",
    unknown_id: ({ id }) =>
      `Nothing has the id "${short(id)}". Ids look like W12 (words), M40 (a message), H3 (a hand-off), R7 (a report) or Q2 (a question).`,
    unknown_check: ({ name, checks }) =>
      `"${short(name)}" is not a check in the charter, and only those are run. Its checks: ${or(checks, "none")}. The owner can add one with \`chief charter check\`.`,
    check_exists: ({ name, command }) =>
      `There is a check called "${short(name)}" already, and nothing was changed. It runs: ${command}`,
    page_outdated: () => "That has changed since this page showed it, so nothing was done. Have another look.",
    not_in_change: () => "That is no part of this change.",
    change_gone: ({ why }) => `This change can no longer be read from the repository: ${why}`,
    bad_image: () => "A picture must be a PNG, JPEG, GIF or WebP file of at most 10 MB.",
    image_gone: () => "That picture is no longer kept. Attach it again.",
    job_elsewhere: ({ id }) => `${id} is no longer on that list, so nothing was moved.`,
    unknown_permission: ({ count }) =>
      `No standing permission has that number. There are ${count}, and \`chief allow\` lists them.`,
    nothing_to_restart: ({ name }) => `${name} has never had a session. Start one with \`chief start ${name}\`.`,
    no_restart: ({ name }) => `No restart of ${name} has got that far. \`chief restart ${name}\` begins one.`,
    unknown_job: ({ id, open }) => `There is no job "${short(id)}". The open ones: ${or(open.slice(0, 20), "none")}.`,
    job_over: ({ id, outcome }) => `${id} ${outcome === "done" ? "is done" : "was dropped"} already.`,
    not_your_job: ({ id, member }) => `${id} is a job of ${member}. Name your own, or none.`,
    job_not_begun: ({ id }) => `You have not been given ${id} yet. Name the job that you are at, or none.`,
    job_uncommitted: ({ id, path }) =>
      `Your change to ${path} is not committed. Commit it, and report ${id} with that commit.`,
    earlier_work: ({ id, report }) =>
      `That commit is the work of ${report}, from before ${id}. Commit the work of ${id}, or leave the commit out if it needed none.`,
    several_lists: () =>
      "There is more than one list in this, and not all may be work to do now. No job was added. Give one list at a time.",
    all_ticked: () => "Every item of this list is ticked, so no job was added.",
    job_circle: ({ ids }) =>
      `These jobs would wait for each other in a circle: ${ids.join(" → ")}. Nothing was changed.`,
    too_many_jobs: ({ limit }) => `No more than ${limit} jobs can be open at once, so none was added.`,
    job_for_chief: () => "The chief of staff does no work itself. Give the job to another member.",
    no_move: () => "Say where the job goes: a place in its list, another member, or the jobs that it waits for.",
    bad_since: ({ text }) => `"${short(text)}" is neither a date nor a time back such as 30m, 2h or 7d.`,
    just_restarted: () => "You are the replacement in a restart that is still under way. Pick up the work first.",
    no_words: () =>
      "The transcript shows no message that the owner typed in this chat, so nothing was done. Ask the owner to type it.",
    stale_words: ({ words }) => `${words} is too old to decide this. Ask the owner again.`,
    words_elsewhere: ({ words }) => `${words} was not said to the chief of staff, so it cannot be used here.`,
    words_withheld: ({ words }) => `${words} was said to the chief of staff. You have been sent what concerns you.`,
    bad_excerpt: ({ words, sentences }) =>
      `Nothing was done: an excerpt must be whole sentences or lines of ${words}, copied exactly and in order, with any line that forbids them. They are:${listed(sentences)}`,
    which_sentence: ({ words, sentences }) =>
      `Nothing was done: a rule keeps just the sentence that states it. Give that as \`excerpt\`. ${words} has:${listed(sentences)}`,
    unknown_question: ({ number, open }) => `There is no question ${number}. Open questions: ${or(open, "none")}.`,
    question_closed({ number, lapse, why }) {
      if (lapse) return describeLapse(number, lapse, "en");
      return why
        ? `Question ${number} was withdrawn: ${clip(why, 200)}`
        : `Question ${number} is closed. \`chief log\` shows what became of it.`;
    },
    bad_condition: () =>
      "The conditions are reviewed and tested. They are about the commits of a push, so they go with no other kind or command.",
    answered_elsewhere: ({ number }) =>
      `Question ${number} has just been answered somewhere else, and that answer stands. Yours was not taken.`,
    approval_with_note: ({ number }) =>
      `Question ${number} is an approval, which takes no conditions. Clear the note to approve, or decline with it.`,
    no_desk: () => "The charter has the desk switched off. `chief charter set desk yes` switches it on.",
    desk_failed: ({ why }) => `The desk cannot listen at its address: ${why}`,
    worktrees_need_git: () => "Worktrees need a git repository with a commit, and this project has none.",
    not_shared: () => "The desk is for this computer only. Share it first, with `chief desk share`.",
    bad_sharing: ({ text, addresses }) =>
      `"${short(text)}" is neither an address of this computer nor the https:// address of a proxy, without a path. This computer has: ${or(addresses, "no network address")}.`,
    unknown_device: ({ id, ids }) => `No device has the id "${short(id)}". Signed in: ${or(ids, "none")}.`,
    no_phone: () => "Notifications to the phone are off. `chief phone on` sets them up.",
    bad_phone_server: ({ text }) =>
      `"${short(text)}" is no server's address. Give one such as https://ntfy.example.org.`,
    check_spacing: () =>
      "The charter keeps a check on one line with single spaces, which would change this one. Put it in a script, and name that.",
    bad_phone_topic: ({ text }) =>
      `"${short(text)}" cannot be a topic. Use up to 56 letters, digits, dashes and underscores.`,
    phone_failed: ({ server, why }) =>
      `${server} did not take that as an ntfy server would (${why}). Nothing was changed. Check the address, and any topic and token.`,
    phone_unprotected: () =>
      "Approvals need a protected topic, and this one can be read without signing in. Reserve it on your ntfy server and give an access token.",
    phone_token_exposed: () =>
      "This topic can be read by anyone, but a reply needs your token, which the buttons would give away. Protect the topic, or let anyone write to its -replies topic.",
    not_your_question: ({ number, from }) =>
      `Question ${number} was asked by ${from}, and only its asker can withdraw it.`,
    words_before_question: ({ words, number }) =>
      `The owner typed ${words} before question ${number} was asked, so it does not answer it. Ask the owner.`,
    not_granted: ({ number }) => howToGrant(number, "en"),
    unknown_setting: ({ name }) =>
      `There is no setting called "${short(name)}". There are only these: ${settingsIn("en")}.`,
    bad_setting: ({ setting, text }) => sentenceFor(faults.en, "kind", { kind: "bad_value", line: 0, setting, text }),
    unclear_answer: ({ doubt, open }) =>
      `${sentenceFor(doubts.en, "kind", doubt)} Nothing was recorded. Open questions: ${or(open, "none")}.`,
    charter_edit_pending: ({ number }) =>
      `${CHARTER_FILE} has edits that wait for your approval. Answer question ${number} first.`,
    charter_broken: ({ fault }) => `${describeFault(fault, "en")} Mend it, or run \`chief charter restore\`.`,
  },
  {
    no_team: () => "這個專案還沒有團隊。請執行 `chief init`，或在對話中輸入 /chief:setup。",
    uninstalled: () => "chief-of-staff 已解除安裝。這個團隊的紀錄都還在，執行 `chief init` 就能繼續使用。",
    team_exists: () => "這個專案已經有團隊了。請用 `chief team` 或 `chief charter` 修改。",
    charter_unconfirmed: () => `這份專案的 ${CHARTER_FILE} 還沒有經過確認。請執行 \`chief init\` 檢視並確認。`,
    not_our_file: ({ path }) => `${path} 已經存在而且不是我們的檔案，所以沒有動它。請移走或改名後再試一次。`,
    git_busy: () => "git 正在進行其他操作。",
    signing_failed: ({ why }) => `提交的簽章失敗（${why}）。`,
    page_stashed: () => "它在 git 最新的 stash 裡，再寫一份會讓 `git stash pop` 失敗。",
    under_session: () =>
      "這個指令代表所有者發言，不能在 Claude Code 工作階段底下執行。所有者可以在自己的終端機執行，或告訴幕僚長。工作階段請使用團隊工具或 /chief:setup。",
    bad_arguments: ({ detail }) => `參數有誤：${detail}`,
    empty: ({ field }) => `${field} 是空的。請輸入內容後再試一次。`,
    too_long: ({ field, limit }) => `${field} 超過 ${limit / 1024} KB。請存成檔案，再傳送檔案的路徑。`,
    unknown_member: ({ name, members }) => `沒有叫「${short(name)}」的成員。成員有：${members.join("、")}。`,
    bad_name: ({ name }) => `「${short(name)}」不能當名稱。請使用最多 48 個文字、數字、句點、連字號或底線。`,
    reserved_name: ({ name }) => `「${name}」可能被誤認為所有者或本服務。請換一個名稱。`,
    name_taken: ({ name }) => `團隊裡已經有「${name}」。請換一個名稱。`,
    chief_stays: () => "不能移除幕僚長。若要改名：`chief charter set chief <名稱>`。",
    unknown_session: ({ session, running }) =>
      `這個專案沒有叫「${short(session)}」且正在執行的工作階段。執行中的有：${or(running, "無")}。`,
    ambiguous_session: ({ session, ids }) => `有多個工作階段叫「${session}」。請用 id 指定：${ids.join("、")}。`,
    not_a_member: () =>
      "這個工作階段是訪客，不是團隊成員。所有者可以在這裡輸入 /chief:join <名稱>，或用 `chief team add` 加入它。",
    chief_only: () => "只有幕僚長能這麼做。要問所有者請用 `ask`，要找其他成員請用 SendMessage。",
    to_self: () => "這會傳給幕僚長自己。請指定其他成員。",
    unknown_id: ({ id }) =>
      `找不到 id「${short(id)}」。id 的格式像 W12（原話）、M40（訊息）、H3（交接）、R7（回報）或 Q2（問題）。`,
    unknown_check: ({ name, checks }) =>
      `「${short(name)}」不是章程中的檢查，而我們只執行章程中的檢查。現有的檢查：${or(checks, "無")}。所有者可以用 \`chief charter check\` 新增。`,
    check_exists: ({ name, command }) => `已經有一項叫「${short(name)}」的檢查，所以沒有做任何變更。它執行：${command}`,
    page_outdated: () => "頁面顯示之後情況有了變化，所以沒有執行。請再看一次。",
    not_in_change: () => "那不屬於這項變更。",
    change_gone: ({ why }) => `已經無法從儲存庫讀取這項變更：${why}`,
    bad_image: () => "圖片必須是 PNG、JPEG、GIF 或 WebP 檔，而且不超過 10 MB。",
    image_gone: () => "那張圖片已經沒有保留，請重新附加。",
    job_elsewhere: ({ id }) => `${id} 已經不在那份清單上，所以沒有移動。`,
    unknown_permission: ({ count }) => `沒有這個編號的常設許可。目前有 ${count} 項，\`chief allow\` 會列出。`,
    nothing_to_restart: ({ name }) => `${name} 還沒有過工作階段。請用 \`chief start ${name}\` 啟動。`,
    no_restart: ({ name }) => `${name} 沒有進行到這一步的重啟。\`chief restart ${name}\` 可以開始重啟。`,
    unknown_job: ({ id, open }) => `沒有「${short(id)}」這項任務。未完成的有：${or(open.slice(0, 20), "無")}。`,
    job_over: ({ id, outcome }) => `${id} 已經${outcome === "done" ? "完成" : "取消"}了。`,
    not_your_job: ({ id, member }) => `${id} 是 ${member} 的任務。請指名你自己的，或填 none。`,
    job_not_begun: ({ id }) => `${id} 還沒交給你。請指名你正在做的任務，或填 none。`,
    job_uncommitted: ({ id, path }) => `你對 ${path} 的修改還沒提交。請先提交，再用那個提交回報 ${id}。`,
    earlier_work: ({ id, report }) =>
      `那個提交是 ${report} 的工作，早於 ${id}。請提交 ${id} 的工作；如果它不需要提交，就不要附上提交。`,
    several_lists: () => "這裡有不只一份清單，不一定都是現在要做的事，所以沒有新增任務。請一次給一份清單。",
    all_ticked: () => "這份清單的每一項都已打勾，所以沒有新增任務。",
    job_circle: ({ ids }) => `這些任務會互相等待：${ids.join(" → ")}。沒有任何變更。`,
    too_many_jobs: ({ limit }) => `未完成的任務最多 ${limit} 項，所以這次沒有新增。`,
    job_for_chief: () => "幕僚長自己不做事。請把任務交給其他成員。",
    no_move: () => "請說明任務要移到哪裡：清單中的位置、另一位成員，或它要等待的任務。",
    bad_since: ({ text }) => `「${short(text)}」不是日期，也不是 30m、2h、7d 這類往前推的時間。`,
    just_restarted: () => "你是這次重啟的接手者，而重啟還沒結束。請先接手工作。",
    no_words: () => "對話紀錄中沒有所有者在這個對話輸入的訊息，所以什麼都沒做。請所有者親自輸入。",
    stale_words: ({ words }) => `${words} 太舊了，不能用來決定這件事。請再問所有者一次。`,
    words_elsewhere: ({ words }) => `${words} 不是對幕僚長說的，不能用在這裡。`,
    words_withheld: ({ words }) => `${words} 是對幕僚長說的。與你有關的部分已經傳給你了。`,
    bad_excerpt: ({ words, sentences }) =>
      `沒有執行：節錄必須是 ${words} 中完整的句子或整行，一字不差、順序相同，並連同禁止它們的那一行。它們是：${listed(sentences)}`,
    which_sentence: ({ words, sentences }) =>
      `沒有執行：規則只保留說出它的那一句。請用 \`excerpt\` 指定。${words} 的內容：${listed(sentences)}`,
    unknown_question: ({ number, open }) => `沒有第 ${number} 題。等待回答的問題：${or(open, "無")}。`,
    question_closed({ number, lapse, why }) {
      if (lapse) return describeLapse(number, lapse, "zh-TW");
      return why ? `第 ${number} 題已撤回：${clip(why, 200)}` : `第 ${number} 題已經結束。\`chief log\` 可以查看經過。`;
    },
    bad_condition: () => "條件只有 reviewed 和 tested。它們針對的是推送的提交，不能搭配其他種類或指令。",
    answered_elsewhere: ({ number }) => `第 ${number} 題剛剛已在別處回答，以那個回答為準。你這次的回答沒有被採用。`,
    approval_with_note: ({ number }) => `第 ${number} 題是核准事項，不能附帶條件。請清空備註再核准，或連同備註拒絕。`,
    no_desk: () => "章程關閉了工作台。`chief charter set desk yes` 可以開啟。",
    desk_failed: ({ why }) => `工作台無法使用它的位址：${why}`,
    worktrees_need_git: () => "工作目錄（worktree）需要已有提交的 git 儲存庫，但這個專案沒有。",
    not_shared: () => "工作台目前只限這台電腦使用。請先用 `chief desk share` 開放。",
    bad_sharing: ({ text, addresses }) =>
      `「${short(text)}」不是這台電腦的位址，也不是代理伺服器的 https:// 網址（不含路徑）。這台電腦的位址：${or(addresses, "沒有網路位址")}。`,
    unknown_device: ({ id, ids }) => `沒有 id 為「${short(id)}」的裝置。已登入的有：${or(ids, "無")}。`,
    no_phone: () => "手機通知沒有開啟。`chief phone on` 可以設定。",
    bad_phone_server: ({ text }) =>
      `「${short(text)}」不是伺服器的網址。請提供像 https://ntfy.example.org 這樣的網址。`,
    check_spacing: () => "章程會把檢查指令存成一行、只留單一空格，這會改變這個指令。請把它寫成指令稿，再指定該檔案。",
    bad_phone_topic: ({ text }) => `「${short(text)}」不能當主題。請使用最多 56 個英文字母、數字、連字號或底線。`,
    phone_failed: ({ server, why }) =>
      `${server} 沒有像 ntfy 伺服器那樣接受（${why}），所以沒有任何變更。請檢查網址、主題與權杖。`,
    phone_unprotected: () =>
      "核准事項需要受保護的主題，但這個主題不必登入就能讀取。請在 ntfy 伺服器上保留它，並提供存取權杖。",
    phone_token_exposed: () =>
      "任何人都能讀取這個主題，但回覆需要你的權杖，按鈕會因此洩漏它。請保護這個主題，或允許任何人寫入它的 -replies 主題。",
    not_your_question: ({ number, from }) => `第 ${number} 題是 ${from} 提出的，只有提問者能撤回。`,
    words_before_question: ({ words, number }) =>
      `${words} 是在第 ${number} 題提出之前輸入的，不能當作回答。請詢問所有者。`,
    not_granted: ({ number }) => howToGrant(number, "zh-TW"),
    unknown_setting: ({ name }) => `沒有叫「${short(name)}」的設定。只有這些：${settingsIn("zh-TW")}。`,
    bad_setting: ({ setting, text }) =>
      sentenceFor(faults["zh-TW"], "kind", { kind: "bad_value", line: 0, setting, text }),
    unclear_answer: ({ doubt, open }) =>
      `${sentenceFor(doubts["zh-TW"], "kind", doubt)}沒有記錄任何回答。等待回答的問題：${or(open, "無")}。`,
    charter_edit_pending: ({ number }) => `${CHARTER_FILE} 有修改正在等你核准。請先回答第 ${number} 題。`,
    charter_broken: ({ fault }) => `${describeFault(fault, "zh-TW")}請修正，或執行 \`chief charter restore\`。`,
  },
);

export const describeRefusal = (refusal: Refusal, language: Language): string =>
  sentenceFor(refusals[language], "code", refusal);

const faults: Record<Language, Sentences<CharterFault, "kind">> = catalogue<Sentences<CharterFault, "kind">>(
  {
    no_team_table: () => 'there is no table under a "Team" heading.',
    stray_settings: () => 'this table is not under a "Settings" heading.',
    bad_scope: () =>
      "a permission is a sentence, and may end in a scope such as [member: builder; kind: push; command: git push *].",
    conflict_markers: () => "git left a merge conflict here.",
    newer_format: () => "it was written by a newer chief-of-staff. Upgrade this one.",
    too_large: () => "the file is over 512 KB. Move its long texts to another file.",
    short_row: ({ text }) => `"${short(text)}" does not have the columns of its table.`,
    unknown_setting: ({ text }) => `there is no setting called "${short(text)}".`,
    repeated_setting: ({ text }) => `"${text}" is set twice.`,
    bad_value: ({ setting, text }) =>
      `"${settingLabel(setting, "en")}" takes ${settingExpects(setting, "en")}, not "${short(text)}".`,
    bad_name: ({ refusal }) => describeRefusal(refusal, "en"),
  },
  {
    no_team_table: () => "「團隊」標題下沒有表格。",
    stray_settings: () => "這個表格不在「設定」標題下。",
    bad_scope: () => "常設許可是一句話，結尾可以加上範圍，例如 [member: builder; kind: push; command: git push *]。",
    conflict_markers: () => "git 在這裡留下了合併衝突。",
    newer_format: () => "它是由較新版的 chief-of-staff 寫入的，請升級。",
    too_large: () => "檔案超過 512 KB。請把較長的文字移到別的檔案。",
    short_row: ({ text }) => `「${short(text)}」的欄位與表格不符。`,
    unknown_setting: ({ text }) => `沒有叫「${short(text)}」的設定。`,
    repeated_setting: ({ text }) => `「${text}」設定了兩次。`,
    bad_value: ({ setting, text }) =>
      `「${settingLabel(setting, "zh-TW")}」應該是${settingExpects(setting, "zh-TW")}，而不是「${short(text)}」。`,
    bad_name: ({ refusal }) => describeRefusal(refusal, "zh-TW"),
  },
);

export function describeFault(fault: CharterFault, language: Language): string {
  const where = language === "en" ? `${CHARTER_FILE}, line ${fault.line}: ` : `${CHARTER_FILE} 第 ${fault.line} 行：`;
  return where + sentenceFor(faults[language], "kind", fault);
}
