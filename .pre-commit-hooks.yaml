- id: claude-mem
  name: claude-mem
  description: Check the staged project memory, and warn when the commit moves a file that it names.
  entry: claude-mem-md check --staged
  language: system
  # `files` would hide deletions, and moves outside the memory folder.
  always_run: true
  pass_filenames: false
