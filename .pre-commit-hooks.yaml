- id: claude-mem
  name: claude-mem
  description: Check the staged project memory, and warn when the commit moves a file that it names.
  # Passes for a teammate who lacks the tool, and for a commit that does not touch the memory.
  entry: >-
    sh -c "if command -v claude-mem-md >/dev/null 2>&1 && ! claude-mem-md check --staged
    && ! git diff --cached --quiet -- '*.claude-mem/*' && claude-mem-md --version >/dev/null 2>&1; then exit 1; fi"
  language: system
  # `files` would hide deletions, and moves outside the memory folder.
  always_run: true
  pass_filenames: false
  verbose: true
