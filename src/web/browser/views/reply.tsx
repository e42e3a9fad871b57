import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { excerpt } from "../../../core/text.js";
import { Changes, type Shown } from "../changes.js";
import { isSubmit, SUBMIT_KEYS } from "../editor.js";
import { takeFocus } from "../keyboard.js";
import { useAnswer } from "../live.js";
import { Button, CopyButton, Empty, Heading, Note, RefusalNote, Toggle } from "../parts.js";
import { useSession } from "../session.js";
import { useTyped } from "../stored.js";

const TYPING_MS = 200;

export function ReplyView(): VNode {
  const { state, words, write } = useSession();
  const [reply, setReply] = useTyped("reply", "");
  const [prune, setPrune] = useState(false);
  const [partial, setPartial] = useState(false);
  const [split, setSplit] = useState<string[]>([]);
  const input = { reply, prune, partial, split };
  const {
    value: preview,
    refusal,
    isCurrent,
  } = useAnswer("preview", reply.trim() ? input : undefined, state, TYPING_MS);
  const replace = (text: string): void => {
    setReply(text);
    // A yes to dropping entries was given for one reply.
    setPrune(false);
    setSplit([]);
    if (!text) setPartial(false);
  };
  const canApply = isCurrent && preview?.changed;
  const apply = (): unknown =>
    canApply && write("apply", { ...input, effect: preview.effect }, { onDone: () => replace("") });
  return (
    <div class="view">
      <Heading title={words.replyTitle} lead={words.replyLead} />
      <div class="reply">
        <textarea
          ref={takeFocus}
          aria-label={words.replyField}
          placeholder={words.replyPlaceholder}
          spellcheck={false}
          value={reply}
          onInput={({ currentTarget }) => replace(currentTarget.value)}
          onKeyDown={(event) => isSubmit(event) && apply()}
        />
        <section class="card preview" aria-label={words.preview}>
          {!preview && !refusal && (
            <Empty icon="reply" title={words.preview}>
              {words.previewHint}
            </Empty>
          )}
          {refusal && <RefusalNote refusal={refusal} words={words} />}
          {refusal?.forModel && (
            <div class="for-model">
              <h2>{words.pasteBack}</h2>
              <p>{refusal.forModel}</p>
              <CopyButton text={refusal.forModel} />
            </div>
          )}
          {preview && (
            <>
              <header>
                <h2>{preview.changed ? words.preview : words.noChange}</h2>
                <span class="muted">{words.wouldBe(preview.lines, state.status.maxLines)}</span>
              </header>
              <Changes
                changes={[...preview.changes, ...preview.kept.map((entry): Shown => ({ kind: "kept", entry }))]}
              />
              {preview.paired.map(({ id, text }) => (
                <Toggle
                  key={id}
                  label={words.keepToo(excerpt(text, 60))}
                  value={split.includes(id)}
                  onChange={(keeps) => setSplit(keeps ? [...split, id] : split.filter((other) => other !== id))}
                />
              ))}
              {preview.notices.map((notice) => (
                <Note>{notice}</Note>
              ))}
            </>
          )}
          {(partial || refusal?.code === "missing-section") && (
            <Toggle label={words.partial} value={partial} onChange={setPartial} />
          )}
          {(prune || Boolean(preview?.prunable.length)) && (
            <Toggle label={words.prune} value={prune} onChange={setPrune} />
          )}
          {preview && (
            <div class="buttons">
              <Button label={words.apply} icon="check" look="primary" disabled={!canApply} onClick={apply} />
              <Button label={words.clear} look="quiet" onClick={() => replace("")} />
              <kbd>{SUBMIT_KEYS}</kbd>
            </div>
          )}
        </section>
      </div>
    </div>
  );
}
