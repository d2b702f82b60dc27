# Both run on every commit: a route breaks when its target moves, not only when a context file changes.
- id: ctxjournal-check
  name: ctxjournal check
  description: Find paths in agents' context files that have moved or gone.
  entry: ctxjournal check
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: ctxjournal-budget
  name: ctxjournal prune --check
  description: Fail when the memory file is over its budget.
  entry: ctxjournal prune --check
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
