name: ctxjournal

on:
  push:
    branches: ["BRANCH"]
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  workflow_dispatch:

permissions: {}

jobs:
  journal:
    if: >-
      github.event_name != 'pull_request' && github.event_name != 'merge_group' &&
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: ctxjournal
    permissions:
      contents: write # to push the journal
      pull-requests: write # to read merged pull requests, and to open one when the branch is protected
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: SOURCE

  check:
    if: github.event_name == 'pull_request' || github.event_name == 'merge_group'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pull-requests: read # write, for the input `comment`
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: SOURCE
