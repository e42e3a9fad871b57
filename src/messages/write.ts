import { catalogue } from "./catalogue.js";
import { zh } from "./zh/write.js";

export const say = catalogue(
  {
    busy: "Another program keeps changing the file.\nTry again once it has finished.",
    editedMeanwhile:
      "The memory changed while you were editing.\nRun `claude-mem edit` again, and carry your changes over.",
    homeFolder:
      "The home folder cannot hold a project's memory: ~/.claude-mem belongs to an unrelated tool.\nRun this in a project's folder, or use --global for your personal memory.",
    personalTitle: "Personal",
    long: "Long: {ids}{more}. An entry of up to 30 words or 50 Chinese characters is easier to keep true.",
    resembles: "{newer} resembles {older}: {text}\n  To replace that one: claude-mem update {older} {quoted}",
    besideSuccessor:
      "{id} had been replaced by {successor}, which is still there and may contradict it: {text}\n  To keep only the restored one: claude-mem remove {successor}",
    spared: "Spared {count|entry|entries} recalled in the last two weeks.",
    archivedSecret: "The archived text holds a secret. Erase it: claude-mem purge {id}",
    overflow: {
      conventions:
        "As a last resort, {count|convention|conventions} moved to the archive to stay within {limit} lines. Restore and pin any that must stay.",
      longSection:
        'The memory is still {lines} lines, over {limit}. Shorten "{heading}" ({count} lines stay there), or unpin entries.',
      otherText:
        "The memory is still {lines} lines, over {limit}. Shorten the headings and other text between the entries.",
    },
    undo: {
      nothing: "There is nothing to undo.",
      purged: "A purge, and the writes before it, cannot be undone.",
      seeLog: "`claude-mem log` lists this machine's writes; git has the committed ones.",
      newerWrite:
        'That is no longer the latest write; "{command}" is.\nNothing was written. Look at what is there now, then try again.',
      edited:
        "The file was edited after the last write ({command}), and undo would overwrite that.\nSee the write with `claude-mem log`, and reverse it with `remove`, `update` or `restore`.",
    },
    purge: {
      returned: "This also erases {count|purged copy|purged copies} that a merge brought back.",
      removed: "Removed from the inbox: {what}.",
      wouldRemove: "Would remove from the inbox: {what}.",
      proposal: "the proposal {id}",
      proposalLine: "its line in the proposal {id}",
      otherProposal: "Another proposal in the inbox holds the text, and stays. To erase it too: claude-mem purge {id}",
      ownFile: "{file} is your own file and still holds the text. Edit or delete it.",
      exported: "AGENTS.md has an exported copy. To refresh it: claude-mem export",
      wouldUnmask:
        "Another entry repeats this secret without a label, and could no longer be masked. Nothing was erased.\nErase them together: claude-mem purge {ids}",
      related: "Copies or earlier wordings remain. To erase them too: claude-mem purge {ids}",
    },
  },
  zh,
);
