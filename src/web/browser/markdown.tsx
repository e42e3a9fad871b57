// Entries become elements token by token and never pass through HTML, so nothing in one can run or load.
import type { MarkedToken, Token, Tokens } from "marked";
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { lex } from "./lex.js";

interface Props {
  text: string;
  /** The entry's bullet, which is shown if it is a step's number. */
  marker?: string;
  /** Stretches of `text` to highlight. */
  matches?: readonly (readonly [number, number])[];
}

const formatTaskBox = (isChecked: boolean): string => (isChecked ? "☑ " : "☐ ");

export function Markdown({ text, marker = "", matches }: Props): VNode {
  return useMemo(() => {
    const pattern = buildPattern(matches?.map(([start, end]) => text.slice(start, end)) ?? []);
    // Without its bullet, a task is no list item to the parser.
    const tokens = lex(text.replace(/^\[[ xX]\] /, (box) => formatTaskBox(box !== "[ ] ")));
    const content = tokens ? render(tokens, pattern) : <p class="plain">{highlight(text, pattern)}</p>;
    return (
      <div class="markdown">
        {/^\d/.test(marker) ? (
          <ol start={Number.parseInt(marker, 10)}>
            <li>{content}</li>
          </ol>
        ) : (
          content
        )}
      </div>
    );
  }, [text, marker, matches]);
}

/** A heading's text, in which only inline marks count. */
export function Title({ text }: { text: string }): VNode {
  const [heading] = (lex(`# ${text}`) ?? []) as Tokens.Heading[];
  return <>{heading ? render(heading.tokens) : text}</>;
}

function buildPattern(words: readonly string[]): RegExp | undefined {
  const longestFirst = [...new Set(words)].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((word) =>
    word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/^[a-z]/, "(?<![a-z])$&"),
  );
  return words.length > 0 ? new RegExp(`(${escaped.join("|")})`) : undefined;
}

const highlight = (text: string, pattern?: RegExp): ComponentChildren =>
  pattern ? text.split(pattern).map((part, index) => (index % 2 ? <mark>{part}</mark> : part)) : text;

const decodeEntities = (text: string): string =>
  text.replace(/&#?\w{1,32};/g, (name) => new DOMParser().parseFromString(name, "text/html").body.textContent || " ");

function render(tokens: readonly Token[], pattern?: RegExp): ComponentChildren {
  const renderInside = (parent: { tokens: Token[] }): ComponentChildren => render(parent.tokens, pattern);
  const renderRow = (cells: Tokens.TableCell[], Cell: "th" | "td"): VNode => (
    <tr>
      {cells.map((cell) => (
        <Cell style={{ textAlign: cell.align }}>{renderInside(cell)}</Cell>
      ))}
    </tr>
  );
  return (tokens as MarkedToken[]).map((token): ComponentChildren => {
    switch (token.type) {
      case "space":
        return null;
      case "text":
        return token.tokens ? render(token.tokens, pattern) : highlight(decodeEntities(token.text), pattern);
      case "escape":
        // Before anything but a mark, a backslash is more likely part of a path or a pattern.
        return "*_~`[]<>#|".includes(token.text) ? token.text : token.raw;
      case "paragraph":
        return <p>{renderInside(token)}</p>;
      case "heading":
        return <p class="heading">{renderInside(token)}</p>;
      case "blockquote":
      case "strong":
      case "em":
      case "del":
        return <token.type>{renderInside(token)}</token.type>;
      case "br":
      case "hr":
        return <token.type />;
      case "checkbox":
        return formatTaskBox(token.checked);
      case "codespan":
        return <code>{highlight(token.text, pattern)}</code>;
      case "code":
        return <pre>{highlight(token.text, pattern)}</pre>;
      case "list": {
        const items = token.items.map((item) => (
          <li value={token.ordered ? Number.parseInt(item.raw, 10) : undefined}>{renderInside(item)}</li>
        ));
        return token.ordered ? <ol>{items}</ol> : <ul>{items}</ul>;
      }
      case "table":
        return (
          <div class="table">
            <table>
              <thead>{renderRow(token.header, "th")}</thead>
              <tbody>{token.rows.map((cells) => renderRow(cells, "td"))}</tbody>
            </table>
          </div>
        );
      case "link":
        return /^(?:https?:\/\/|mailto:)/i.test(token.href) ? (
          <a href={token.href} title={token.href} target="_blank" rel="noreferrer">
            {renderInside(token)}
          </a>
        ) : (
          <span class="reference" title={token.href}>
            {renderInside(token)}
          </span>
        );
      default:
        // HTML, images and link definitions show as they were typed.
        return <span class="plain">{highlight(token.raw, pattern)}</span>;
    }
  });
}
