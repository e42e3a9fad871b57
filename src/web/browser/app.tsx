import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Language } from "../../messages/language.js";
import { useDrafts } from "./drafts.js";
import { useLive } from "./live.js";
import { RefusalNote } from "./parts.js";
import { SessionContext } from "./session.js";
import { Sidebar, VIEW_NAMES, type ViewName } from "./sidebar.js";
import { usePreference } from "./stored.js";
import { Toast } from "./toast.js";
import { ContextView } from "./views/context.js";
import { HistoryView } from "./views/history.js";
import { InboxView } from "./views/inbox.js";
import { MemoryView } from "./views/memory.js";
import { ReplyView } from "./views/reply.js";
import { SearchView } from "./views/search.js";
import { en } from "./words/en.js";
import { zh } from "./words/zh.js";
import { useWriter } from "./writer.js";

const VIEWS: Record<ViewName, () => VNode> = {
  memory: MemoryView,
  context: ContextView,
  reply: ReplyView,
  inbox: InboxView,
  search: SearchView,
  history: HistoryView,
};

function useView(): ViewName {
  const named = (): ViewName => VIEW_NAMES.find((name) => location.hash === `#${name}`) ?? "memory";
  const [view, setView] = useState(named);
  useLayoutEffect(() => {
    const follow = (): void => {
      setView(named());
      scrollTo(0, 0);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return view;
}

export function App(): VNode | null {
  const { state, trouble, refresh } = useLive();
  const [writer, drafts, view] = [useWriter(refresh), useDrafts(), useView()];
  const [chosen, setLanguage] = usePreference<Language | null>("language", null);
  const language = chosen ?? (/^zh/i.test(navigator.language) ? "zh" : (state?.language ?? "en"));
  const words = { en, zh }[language];
  useEffect(() => {
    document.documentElement.lang = words.locale;
    document.title = [words.views[view], state?.project, "claude-mem"].filter(Boolean).join(" · ");
  }, [words, view, state?.project]);

  const banner = trouble && (
    <div class="trouble">
      <RefusalNote refusal={trouble} words={words} />
      {trouble.code !== "offline" && <p class="muted">{words.resumes}</p>}
    </div>
  );
  if (!state) return banner ? <main>{banner}</main> : null;
  const View = VIEWS[view];
  return (
    <SessionContext.Provider value={{ ...writer, state, words, drafts }}>
      <Sidebar view={view} onLanguage={() => setLanguage(language === "en" ? "zh" : "en")} />
      <main tabIndex={-1}>
        {banner}
        <View />
      </main>
      <Toast />
    </SessionContext.Provider>
  );
}
