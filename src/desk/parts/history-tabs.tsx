import { page } from "../route.ts";
import { historyWords } from "../words/history.ts";

export const HistoryTabs = () => (
  <div class="tabs">
    {Object.entries(historyWords.value.tabs).map(([name, label]) => (
      <a key={name} href={`#${name}`} aria-current={name === page.value ? "page" : undefined}>
        {label}
      </a>
    ))}
  </div>
);
