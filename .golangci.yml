version: "2"
run:
  tests: true
  build-tags: [schemas]
formatters:
  enable: [gofmt]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocognit, gocritic, intrange, misspell, nilerr, nolintlint, predeclared, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    gocognit:
      min-complexity: 30
    misspell:
      ignore-rules: [cancelled]
    nolintlint:
      require-explanation: true
      require-specific: true
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*os.File).Close]
    # The layers of docs/architecture.md, from the top down. Each rule names a layer with those below it, and what they may not import.
    # A package name covers the packages inside it, unless it ends in $. Tests may import anything.
    depguard:
      rules:
        only-git-runs-programs:
          files: ["!**/internal/{git,gittest}/*", "!**/githubtest/*", "!**/bench/*", "!$test"]
          deny: [pkg: os/exec]

        action:
          files: ["${base-path}/action/**", "!$test"]
          deny: [pkg: ctxjournal/hooks$]
        action-steps:
          files: ["${base-path}/action/*/**", "!$test"]
          deny: [pkg: ctxjournal/action$, pkg: ctxjournal/action/plan, pkg: ctxjournal/action/publish]
        hooks:
          files: ["${base-path}/{hooks,journal,internal}/**", "!$test"]
          deny: [pkg: ctxjournal/action, pkg: ctxjournal/hooks$, pkg: ctxjournal/internal/mcp$]
        below-app:
          files: ["${base-path}/{hooks/*,journal,internal}/**", "${base-path}/action/{fetch,github}/**", "!**/internal/{app,mcp}/*", "!$test"]
          deny: [pkg: ctxjournal/internal/app]

        journal:
          files: ["${base-path}/journal/**", "!$test"]
          deny: [pkg: ctxjournal/hooks]
        journal-core:
          files: ["${base-path}/journal/**", "!**/journal/{recall,review}/*", "!$test"]
          deny: [pkg: ctxjournal/journal/recall, pkg: ctxjournal/journal/review, pkg: ctxjournal/internal/check]
        journal-steps:
          files: ["${base-path}/journal/*/**", "!**/journal/{recall,review}/*", "!$test"]
          deny: [pkg: ctxjournal/journal$]
        journal-files:
          files: ["${base-path}/journal/{archive,page,eventlog,waiting}/*", "!$test"]
          deny: [pkg: ctxjournal/journal/prune, pkg: ctxjournal/journal/merge, pkg: ctxjournal/journal/statement]

        check:
          files: ["${base-path}/internal/**", "!**/internal/app/*", "!$test"]
          deny: [pkg: ctxjournal/hooks, pkg: ctxjournal/journal, pkg: ctxjournal/internal/check$]
        check-policy:
          files: ["${base-path}/internal/check/{policy,fix,evidence,resolve,snapshot,mention}/*", "!$test"]
          deny: [pkg: ctxjournal/internal/check/rule, pkg: ctxjournal/internal/check/policy, pkg: ctxjournal/internal/check/fix]
        check-resolve:
          files: ["${base-path}/internal/check/{resolve,snapshot,mention}/*", "!$test"]
          deny: [pkg: ctxjournal/internal/check/evidence, pkg: ctxjournal/internal/check/resolve]

        middle:
          files: ["${base-path}/internal/**", "!**/internal/{app,check}/**", "!$test"]
          deny: [pkg: ctxjournal/internal/check]
        base:
          files: ["${base-path}/internal/{git,files,markdown,report,config,text,cache,words,jsonfile}/*", "!$test"]
          list-mode: lax
          allow: [ctxjournal/internal/files, ctxjournal/internal/text, ctxjournal/internal/cache]
          deny: [pkg: ctxjournal/]
  exclusions:
    warn-unused: false
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
