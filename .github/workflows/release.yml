name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable # go.mod names the oldest Go that builds it, which lacks the later patches
          check-latest: true
          cache: false
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: "~> v2"
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ github.token }}
          GORELEASER_CURRENT_TAG: ${{ github.ref_name }} # the major version's tag may be on the same commit

  npm:
    needs: release
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          check-latest: true
          cache: false
      - uses: actions/setup-node@v6
        with:
          node-version: lts/*
      - run: bash .ci/npm "$RUNNER_TEMP/npm" "$GITHUB_REF_NAME"
      # The native packages go first, so that nobody can install a launcher without its program. A second run finishes a failed one.
      - name: Publish
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#*:}:_authToken" "$NPM_TOKEN"
          version=${GITHUB_REF_NAME#v}
          [[ $version == *-* ]] && tag=next || tag=latest
          for package in "$RUNNER_TEMP"/npm/ctxjournal-*/ "$RUNNER_TEMP/npm/ctxjournal/"; do
            name=$(basename "$package")
            [ -n "$(npm view "$name@$version" version 2>/dev/null)" ] || npm publish "$RUNNER_TEMP/npm/$name-$version.tgz" --tag "$tag"
          done
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}

  # Workflows say `uses: OWNER/ctxjournal@v1`, which may move only once the release can be downloaded.
  major-tag:
    needs: release
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - run: bash .ci/major-tag "$GITHUB_REF_NAME"
