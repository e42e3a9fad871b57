import type { ButtonHTMLAttributes, ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Section } from "../../core/section.js";
import type { Refusal } from "../routes.js";
import { Icon, type IconName } from "./icons.js";
import { useSession } from "./session.js";
import type { Words } from "./words/en.js";

interface ButtonProps extends Pick<ButtonHTMLAttributes, "onClick" | "disabled" | "type" | "aria-expanded"> {
  label: string;
  icon?: IconName;
  look?: "primary" | "quiet" | "icon-only";
  shortcut?: string;
}

export const Button = ({ label, icon, look, shortcut, ...rest }: ButtonProps): VNode => (
  <button
    type="button"
    class={`button ${look ?? ""}`}
    aria-label={look === "icon-only" ? label : undefined}
    aria-keyshortcuts={shortcut}
    title={shortcut ? `${label} (${shortcut})` : look === "icon-only" ? label : undefined}
    data-key={shortcut}
    {...rest}
  >
    {icon && <Icon name={icon} />}
    {look !== "icon-only" && label}
  </button>
);

const COPIED_MS = 2000;

export function CopyButton({ text, onCopy }: { text: string; onCopy?(): void }): VNode {
  const { words } = useSession();
  const [result, setResult] = useState<"copied" | "copyFailed">();
  useEffect(() => {
    const timer = setTimeout(() => setResult(undefined), COPIED_MS);
    return () => clearTimeout(timer);
  }, [result]);
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => {
        setResult("copied");
        onCopy?.();
      },
      () => setResult("copyFailed"),
    );
  return <Button label={words[result ?? "copy"]} icon={result === "copied" ? "check" : "copy"} onClick={copy} />;
}

export function Toggle({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange(to: boolean): void;
}): VNode {
  return (
    <label class="toggle">
      <input type="checkbox" checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      {label}
    </label>
  );
}

export function SectionName({ section }: { section: Section }): VNode {
  return <span class={`section-name ${section}`}>{useSession().words.sections[section]}</span>;
}

interface NoteProps {
  tone?: "warning" | "danger";
  children: ComponentChildren;
}

export const Note = ({ tone = "warning", children }: NoteProps): VNode => (
  <div class={`note ${tone}`} role={tone === "danger" ? "alert" : undefined}>
    <Icon name="warning" />
    <div>{children}</div>
  </div>
);

/** The core speaks English; `words` may have a translation to put above that. */
export function RefusalNote({ refusal, words }: { refusal: Refusal; words: Words }): VNode {
  const { code, message, hint, file, line } = refusal;
  const translation = words.refusals[code];
  const place = file ? `${file}${line ? `:${line}` : ""}` : line && words.line(line);
  return (
    <Note tone="danger">
      <strong>{translation ?? message}</strong> {place && <code>{place}</code>}
      <p>{translation ? message : hint.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</p>
    </Note>
  );
}

export const Empty = ({ icon, title, children }: { icon: IconName; title: string; children: string }): VNode => (
  <div class="empty">
    <Icon name={icon} />
    <strong>{title}</strong>
    <p>{children}</p>
  </div>
);

export const Heading = ({
  title,
  lead,
  children,
}: {
  title: string;
  lead: string;
  children?: ComponentChildren;
}): VNode => (
  <header class="view-heading">
    <div>
      <h1>{title}</h1>
      <p>{lead}</p>
    </div>
    {children}
  </header>
);

/** By the second click of a double click, the next row may have moved under the pointer. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

/** An item of a list that `j` and `k` step through. */
export const Row = ({ id, kind = "", children }: { id: string; kind?: string; children: ComponentChildren }): VNode => (
  <li class={`row ${kind}`} data-row={id} tabIndex={-1} onClickCapture={ignoreSecondClick}>
    {children}
  </li>
);
