/** What a field of each kind holds. Whatever reads or writes fields has a case for each kind. */
interface KindValues {
  /** A local day, as YYYY-MM-DD. */
  date: string | null;
  tags: string[];
  /** Each written as `path:value`. */
  paths: string[];
  /** Written as its name alone. */
  flag: boolean;
  /** Written as `name:value`. */
  value: string | undefined;
  /** Whatever else someone wrote in the comment. */
  note: string | undefined;
}
export type Kind = keyof KindValues;

/** The fields of an entry's comment, in the order written. Operations set the public ones, and JSON shows them. */
export const FIELDS = {
  date: { kind: "date", isPublic: true },
  tags: { kind: "tags", isPublic: true },
  pinned: { kind: "flag", isPublic: true },
  paths: { kind: "paths", isPublic: true },
  source: { kind: "value", isPublic: true },
  /** What it was when it was imported; see stamp.ts. */
  imported: { kind: "value", isPublic: false },
  /** When it was last found to hold, in ISO 8601. */
  confirmed: { kind: "value", isPublic: false },
  /** The short ids, joined by `+`, of the entries that seemed to contradict it when it was confirmed. */
  beside: { kind: "value", isPublic: false },
  /** Keeps the baseline of an earlier wording, in which only a path was renamed. See store/baselines.ts. */
  baseline: { kind: "value", isPublic: false },
  /** When it came back from the archive, in ISO 8601. */
  restored: { kind: "value", isPublic: false },
  /** The same on entries that branches made of one entry without knowing of each other: its short id. */
  rival: { kind: "value", isPublic: false },
  /** On an update whose entry someone had meanwhile reworded or deleted by hand: that entry's short id. */
  unmatched: { kind: "value", isPublic: false },
  /** On an archived copy, the change file that it was first in. The name of its record comes from this. */
  folded: { kind: "value", isPublic: false },
  /** The id of the entry that this one replaced. */
  replaces: { kind: "value", isPublic: false },
  note: { kind: "note", isPublic: false },
} as const satisfies Record<string, { kind: Kind; isPublic: boolean }>;

export type Field = keyof typeof FIELDS;
type FieldsWith<Row> = { [F in Field]: (typeof FIELDS)[F] extends Row ? F : never }[Field];
type ValueOf<F extends Field> = KindValues[(typeof FIELDS)[F]["kind"]];
type OptionalField = FieldsWith<{ kind: "value" | "note" }>;
export type ValueField = FieldsWith<{ kind: "value" }>;
export type PublicField = FieldsWith<{ isPublic: true }>;

export type Metadata = { [F in Exclude<Field, OptionalField>]: ValueOf<F> } & { [F in OptionalField]?: ValueOf<F> };
/** The fields that an operation names. */
export type GivenFields = { [F in PublicField]?: NonNullable<ValueOf<F>> };

export const ALL_FIELDS = Object.keys(FIELDS) as Field[];
export const PUBLIC_FIELDS = ALL_FIELDS.filter((field): field is PublicField => FIELDS[field].isPublic);

/** An object with what `getValue` gives for each of `fields`. */
export function mapFields<F extends Field>(
  fields: readonly F[],
  getValue: (field: F, kind: Kind) => unknown,
): Pick<Metadata, F> {
  const result: Partial<Record<F, unknown>> = {};
  for (const field of fields) result[field] = getValue(field, FIELDS[field].kind);
  return result as Pick<Metadata, F>;
}

export const emptyMetadata = (): Metadata => ({ date: null, tags: [], pinned: false, paths: [] });

/** `stored` with the public fields that `given` names. Lists grow, and a flag is only ever set. */
export const withFields = <T extends Metadata>(stored: T, given: Partial<Metadata>): T => ({
  ...stored,
  ...mapFields(PUBLIC_FIELDS, (field) => {
    const [old, value] = [stored[field], given[field]];
    return Array.isArray(old) && Array.isArray(value) ? [...new Set([...old, ...value])] : value || old;
  }),
});

/** The text in the fields of an entry or an operation. */
export const fieldTexts = (fields: Partial<Metadata>): string[] =>
  ALL_FIELDS.flatMap((field) => fields[field]).filter((value) => typeof value === "string");
