/** Half of the longest string that Node can hold. */
export const MAX_LINE_BYTES = 256 * 1024 * 1024;

export interface Line {
  /** Without the line feed. Nothing if the line is too long to hold. */
  bytes?: Buffer;
  /** Its length in the file. */
  size: number;
  /** False for a last line that may still be being written. */
  isEnded: boolean;
}

/** The lines of each chunk of a stream. Unlike node:readline, it counts bytes and never holds an endless line. */
export async function* readLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Line[]> {
  let [pieces, size]: [Buffer[], number] = [[], 0];
  const add = (piece: Buffer): void => {
    size += piece.length;
    if (size > MAX_LINE_BYTES) pieces = [];
    else pieces.push(piece);
  };
  const take = (isEnded: boolean): Line => {
    const bytes = pieces.length > 1 ? Buffer.concat(pieces) : pieces[0];
    const line = { bytes, size: size + Number(isEnded), isEnded };
    [pieces, size] = [[], 0];
    return line;
  };
  for await (const chunk of chunks) {
    const lines: Line[] = [];
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      add(chunk.subarray(start, end));
      lines.push(take(true));
      start = end + 1;
    }
    if (start < chunk.length) add(chunk.subarray(start));
    if (lines.length > 0) yield lines;
  }
  if (size > 0) yield [take(false)];
}
