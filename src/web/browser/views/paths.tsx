import type { VNode } from "preact";
import type { Entry } from "../../../core/entry.js";
import type { Draft } from "../drafts.js";
import { Editor } from "../editor.js";
import { Icon } from "../icons.js";
import { Markdown } from "../markdown.js";
import { Note, Row } from "../parts.js";
import { say } from "../session.js";

export const Paths = ({ paths }: { paths: readonly string[] }): VNode | false =>
  paths.length > 0 && (
    <div class="paths muted small" title={say.paths()}>
      <Icon name="paths" />
      {paths.map((path) => (
        <code>{path}</code>
      ))}
    </div>
  );

interface Props {
  draft: Draft;
  /** The entry when the editing began, and what has become of it. */
  started: Entry;
  now?: Entry;
}

export function PathsEditor({ draft, started, now }: Props): VNode {
  const { id, text, paths: seen } = now ?? started;
  const original = started.paths.join("\n");
  const hasNewer = seen.join("\n") !== original;
  const conflict = (!now || hasNewer) && (
    <Note>
      <strong>{now ? say.pathsChanged() : say.goneMeanwhile()}</strong>
      {now && <Paths paths={seen} />}
    </Note>
  );
  const label = hasNewer ? say.replacePaths() : say.save();
  const input = { id, paths: draft.text.split("\n"), seen };
  return (
    <Row id={draft.key}>
      <Markdown text={text} />
      <p class="muted tiny">{say.pathsField()}</p>
      <Editor draft={draft} original={original} ways={[{ label, name: "setPaths", input }]} conflict={conflict} />
    </Row>
  );
}
