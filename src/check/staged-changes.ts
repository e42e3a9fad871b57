import { attempt } from "../core/errors.js";
import { parseChange } from "../format/change-file.js";
import { decode } from "../format/decode.js";
import { makeApplier } from "../store/change-files.js";
import { isChangeFile, isFoldRecord, sortChangeNames } from "../store/change-listing.js";
import { isPurgeMarker, purgedId } from "../store/purge-markers.js";
import { readBlobs } from "../store/run-git.js";
import { buildView, type View } from "../store/view.js";

/** A file of one memory in git's index. */
export type StagedFile = { name: string; blob: string };

export const listPurgedIds = (own: readonly StagedFile[]): string[] =>
  own.flatMap(({ name }) => (isPurgeMarker(name) ? purgedId(name) : []));

/** The memory as readers would see it after the commit, but for what only the archive can tell of earlier folds. */
export function buildStagedView(top: string, source: string, own: readonly StagedFile[], earlier?: View): View {
  const files = new Map(
    own.flatMap(({ name, blob }) => (isChangeFile(name) || isFoldRecord(name) ? [[name, blob]] : [])),
  );
  if (files.size === 0) return buildView({ source, purged: [] }, earlier);
  const bytes = readBlobs(top, [...files.values()]);
  const read = (name: string): string => attempt(() => decode(bytes.get(files.get(name) ?? "") as Buffer)) ?? "";
  // A broken file has a finding of its own.
  const documents = sortChangeNames([...files.keys()], read)
    .pending.flatMap((name) => attempt(() => parseChange(name, read(name))) ?? [])
    .filter(({ findings }) => findings.length === 0);
  const applyChanges = makeApplier(documents, () => []);
  return buildView({ source, purged: listPurgedIds(own) }, earlier, applyChanges);
}
