import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { detectLanguageWith, type Language } from "../../messages/language.js";
import { readAddress, scrollToTop } from "./address.js";
import { useDrafts } from "./drafts.js";
import { useLive } from "./live.js";
import { Note, RefusalNote } from "./parts.js";
import { SessionContext, say } from "./session.js";
import { Sidebar, VIEW_NAMES, type ViewName } from "./sidebar.js";
import { usePreference } from "./stored.js";
import { Toast } from "./toast.js";
import { ContextView } from "./views/context.js";
import { HistoryView } from "./views/history.js";
import { InboxView } from "./views/inbox.js";
import { MemoryView } from "./views/memory.js";
import { ReplyView } from "./views/reply.js";
import { SearchView } from "./views/search.js";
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
  const findView = (): ViewName => VIEW_NAMES.find((name) => name === readAddress().view) ?? "memory";
  const [view, setView] = useState(findView);
  useLayoutEffect(() => {
    // This lasts as long as the page does.
    addEventListener("hashchange", () => {
      setView(findView());
      scrollToTop();
    });
  }, []);
  return view;
}

export function App(): VNode | null {
  const { state, failure, refresh } = useLive();
  const [writer, drafts, view] = [useWriter(refresh), useDrafts(state?.entries), useView()];
  const [chosen, setLanguage] = usePreference<Language | null>("language", null);
  const language = chosen ?? (/^zh/i.test(navigator.language) ? "zh" : (state?.language ?? "en"));
  detectLanguageWith(() => language);
  // The server's errors and notices are in the language of the request.
  useEffect(() => void refresh(), [language]);
  useEffect(() => {
    document.documentElement.lang = say.locale();
    document.title = [say.views[view](), state?.project, "claude-mem"].filter(Boolean).join(" · ");
  }, [language, view, state?.project]);

  const banner = failure && (
    <div class="trouble card floating">
      <RefusalNote refusal={failure} />
      {failure.code !== "offline" && <p class="muted small">{say.resumes()}</p>}
    </div>
  );
  if (!state) return banner ? <main>{banner}</main> : null;
  const View = VIEWS[view];
  return (
    <SessionContext.Provider value={{ ...writer, state, drafts }}>
      <Sidebar view={view} onLanguage={() => setLanguage(language === "en" ? "zh" : "en")} />
      <main tabIndex={-1}>
        {banner}
        {state.archiveProblem && (
          <div class="view broken-archive">
            <Note>
              <strong>{state.archiveProblem}</strong>
              <p>{say.brokenArchive()}</p>
            </Note>
          </div>
        )}
        <View />
      </main>
      <Toast />
    </SessionContext.Provider>
  );
}
