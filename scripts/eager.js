// V8 skims each function as it loads a file, and parses it again when it is first called. It compiles one in brackets
// at once, and only those reach Node's compile cache. So the functions that an ordinary run calls are put in brackets.

const DECLARATION = /^(?:async )?function\b[ *]*([\w$]+)\(/;
const ARROW = /^(async\b ?)?(?:([\w$]+)|\(([^()]*)\))\s*=>\s*/;
/** These mean something else in a function than in an arrow, which V8 never compiles at once. */
const LEXICAL = /\b(?:this|arguments|super|new\.target)\b/;
/** Declarations move below these. */
const PROLOGUE = /^(?:"use strict";\s*)*/;

/** The functions of a file as a tree, from the list that V8's coverage gives. The root is the file itself. */
function toTree(functions) {
  const nodes = functions.map(({ ranges: [{ startOffset, endOffset, count }] }) => ({
    start: startOffset,
    end: endOffset,
    isCalled: count > 0,
    children: [],
  }));
  const [root, ...others] = nodes.sort((a, b) => a.start - b.start || b.end - a.end);
  const open = [root];
  for (const node of others) {
    while (open.length > 1 && open.at(-1).end < node.end) open.pop();
    open.at(-1).children.push(node);
    open.push(node);
  }
  return root;
}

function bracketArrow(text) {
  const [head, async = "", name, parameters = name] = ARROW.exec(text) ?? [];
  if (!head || LEXICAL.test(text)) return text;
  const body = text.slice(head.length);
  return `(${async.trim()} function(${parameters})${body.startsWith("{") ? body : `{return(${body})}`})`;
}

/** `code` with those of its `functions` in brackets that were called. Methods and inner declarations cannot be. */
export function markEager(code, functions) {
  const root = toTree(functions);
  const hoisted = [];
  function print(node, start = node.start) {
    let [text, done] = ["", start];
    for (const child of node.children.filter(({ isCalled }) => isCalled)) {
      const own = print(child);
      const isStatement = node === root && /[;}\n]/.test(code[child.start - 1]);
      const name = isStatement && DECLARATION.exec(own)?.[1];
      if (name) hoisted.push(`var ${name}=(${own});`);
      text += code.slice(done, child.start) + (name ? ";" : bracketArrow(own));
      done = child.end;
    }
    return text + code.slice(done, node.end);
  }
  const [prologue] = PROLOGUE.exec(code);
  const body = print(root, prologue.length);
  return prologue + hoisted.join("") + body;
}
