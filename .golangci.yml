version: "2"
run:
  tests: true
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
    depguard:
      rules:
        only-git-runs-programs:
          files: ["!**/internal/git/*", "!**/internal/gittest/*", "!**/githubtest/*", "!**/bench/**", "!$test"]
          deny:
            - { pkg: os/exec, desc: only internal/git runs git }
        drivers:
          files: ["**/hooks/**", "!$test"]
          deny:
            - { pkg: ctxjournal/action, desc: imports run downward }
        middle:
          files: ["**/journal/**", "**/internal/**", "!**/internal/app/*", "!$test"]
          deny:
            - { pkg: ctxjournal/action, desc: imports run downward }
            - { pkg: ctxjournal/hooks, desc: imports run downward }
        lower:
          files: ["**/internal/{agents,revert,commitgraph,pathhistory,codename,adr,summary,trailer}/**", "!$test"]
          deny:
            - { pkg: ctxjournal/journal, desc: imports run downward }
            - { pkg: ctxjournal/internal/check, desc: imports run downward }
        bottom:
          files: ["**/internal/{git,markdown,files,text,config,cache}/**", "!$test"]
          list-mode: lax
          allow: [ctxjournal/internal/text, ctxjournal/internal/files, ctxjournal/internal/cache]
          deny:
            - { pkg: ctxjournal/, desc: imports run downward }
  exclusions:
    warn-unused: false
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
