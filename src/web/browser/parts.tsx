import type { ButtonHTMLAttributes, ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Change } from "../../core/change.js";
import { HEADINGS, type Section } from "../../core/section.js";
import { userLanguage } from "../../messages/language.js";
import type { Refusal } from "../routes.js";
import { Icon, type IconName } from "./icons.js";
import { say } from "./session.js";

export const getSectionName = (section: Section): string => HEADINGS[userLanguage()][section];
export const getKindName = (kind: Change["kind"] | "kept"): string =>
  say.kinds[kind]().replace(/^./, (letter) => letter.toUpperCase());

interface ButtonProps extends Pick<ButtonHTMLAttributes, "onClick" | "disabled" | "aria-expanded"> {
  label: string;
  icon?: IconName;
  look?: "primary" | "quiet" | "icon-only";
  shortcut?: string;
}

export const Button = ({ label, icon, look, shortcut, ...rest }: ButtonProps): VNode => (
  <button
    type="button"
    class={`button small ${look ?? ""}`}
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

export const IconButton = (props: ButtonProps): VNode => <Button {...props} look="icon-only" />;

const COPIED_MS = 2000;

export function CopyButton({ text, onCopy }: { text: string; onCopy?(): void }): VNode {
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
  return <Button label={say[result ?? "copy"]()} icon={result === "copied" ? "check" : "copy"} onClick={copy} />;
}

type ToggleProps = { label: string; value: boolean; onChange(to: boolean): void };

export const Toggle = ({ label, value, onChange }: ToggleProps): VNode => (
  <label class="toggle small">
    <input type="checkbox" checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
    {label}
  </label>
);

type SelectProps = { label: string; value?: string; options: Record<string, string>; onChange(to: string): void };

export const Select = ({ label, value = "", options, onChange }: SelectProps): VNode => (
  <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
    {Object.entries(options).map(([option, name]) => (
      <option value={option}>{name}</option>
    ))}
  </select>
);

interface SegmentsProps<Key> {
  value: Key;
  options: (readonly [key: Key, label: string])[];
  onChange(to: NoInfer<Key>): void;
}

/** A row of buttons, one of which is pressed. */
export function Segments<Key extends string>({ value, options, onChange }: SegmentsProps<Key>): VNode {
  return (
    <div class="segments">
      {options.map(([key, label]) => (
        <button type="button" aria-pressed={key === value} onClick={() => onChange(key)}>
          {label}
        </button>
      ))}
    </div>
  );
}

export const SectionName = ({ section }: { section: Section | "personal" | "rest" }): VNode => (
  <span class="section-name" style={{ "--tint": `var(--${section})` }}>
    {section === "rest" || section === "personal" ? say[section]() : getSectionName(section)}
  </span>
);

export const Note = ({ tone, children }: { tone?: "danger"; children: ComponentChildren }): VNode => (
  <div class={`note small ${tone ?? ""}`} role={tone && "alert"}>
    <Icon name="warning" />
    <div>{children}</div>
  </div>
);

export function RefusalNote({ refusal: { message, hint, file, line } }: { refusal: Refusal }): VNode {
  const place = file ? `${file}${line ? `:${line}` : ""}` : line && say.line({ line });
  return (
    <Note tone="danger">
      <strong>{message}</strong> {place && <code>{place}</code>}
      <p>{hint.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</p>
    </Note>
  );
}

type HeadingProps = { title: string; lead: string; children?: ComponentChildren };

export const Empty = ({ icon, title, lead, isCard }: HeadingProps & { icon: IconName; isCard?: boolean }): VNode => (
  <div class={`empty muted ${isCard ? "card" : ""}`}>
    <Icon name={icon} />
    <strong>{title}</strong>
    <p>{lead}</p>
  </div>
);

export const Heading = ({ title, lead, children }: HeadingProps): VNode => (
  <header class="view-heading">
    <div>
      <h1>{title}</h1>
      <p class="muted">{lead}</p>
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
