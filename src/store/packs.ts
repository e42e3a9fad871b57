import type { Encoding } from "./cache.js";

/** A record whose `data` is kept as bytes, and the rest as JSON. */
export interface Packed {
  data: Buffer;
}

const padding = (length: number): number => -length & 3;

/** For a list of such records. Their data is used where it lies, and starts on a 4-byte boundary. */
export const AS_PACK: Encoding = {
  encode(records: Packed[]) {
    const header = JSON.stringify(records.map((record) => ({ ...record, data: record.data.length })));
    const parts = [Buffer.from(`${header}\n`), ...records.map(({ data }) => data)];
    return Buffer.concat(parts.flatMap((part) => [part, Buffer.alloc(padding(part.length))]));
  },
  decode(bytes): Packed[] {
    let end = bytes.indexOf("\n") + 1;
    return (JSON.parse(bytes.toString("utf8", 0, end)) as { data: number }[]).map((record) => {
      const start = end + padding(end);
      end = start + record.data;
      return { ...record, data: bytes.subarray(start, end) };
    });
  },
};
