version: 2
project_name: ctxjournal

builds:
  - main: ./cmd/ctxjournal
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    mod_timestamp: "{{ .CommitTimestamp }}"
    ldflags:
      - -s -w -X main.version={{ .Version }}
      # The Action is published with the release, so only the release workflow knows where it is.
      - '{{ if and (isEnvSet "GITHUB_REPOSITORY") (not .IsSnapshot) }}-X main.actionSource={{ .Env.GITHUB_REPOSITORY }}@{{ .Tag }}{{ end }}'

# action.yml fetches the archives and the checksums by these names.
archives:
  - name_template: "ctxjournal_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README*
      - CHANGELOG*
      - LICENSE*
      - docs/*.md
      - src: cmd/ctxjournal/completion/*
        dst: completion
        strip_parent: true

checksum:
  name_template: checksums.txt
  algorithm: sha256

changelog:
  disable: true

release:
  prerelease: auto
  header: See CHANGELOG.md for what is new.
