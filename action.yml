name: ctxjournal
description: Journal every merge in MEMORY.md, and tell a pull request which routes in AGENTS.md it breaks.
branding:
  icon: book-open
  color: blue

inputs:
  mode:
    description: "How the journal is written: auto (push, else a pull request), push, pull-request, or check (write nothing)."
    default: auto
  token:
    description: The token for the API and for pushing.
    default: ${{ github.token }}
  fix:
    description: Also commit repairs of the routes that a merge broke.
    default: "false"
  comment:
    description: Keep one comment with the summary on each pull request.
    default: "false"
  sarif:
    description: A file to write the findings to, as SARIF.
    default: ""
  trust-forks:
    description: Let forks, and others who cannot push, pin and replace entries.
    default: "false"
  branch:
    description: The branch of the journal pull request.
    default: ctxjournal/journal
  max-api-calls:
    description: The number of API calls after which a run leaves further merges to the next one.
    default: "200"
  path:
    description: The folder that the repository is checked out in.
    default: .
  binary:
    description: A ctxjournal program to use, in place of a download or a build.
    default: ""

outputs:
  captured:
    description: The number of entries captured, or that a pull request's merge would capture.
    value: ${{ steps.run.outputs.captured }}
  pruned:
    description: The number of entries moved off the front page.
    value: ${{ steps.run.outputs.pruned }}
  stale-routes:
    description: The number of routes that the change broke.
    value: ${{ steps.run.outputs.stale-routes }}
  commit:
    description: The commit that was pushed, if any.
    value: ${{ steps.run.outputs.commit }}
  pull-request:
    description: The number of the journal pull request, if one is open.
    value: ${{ steps.run.outputs.pull-request }}

runs:
  using: composite
  steps:
    - id: binary
      name: Get ctxjournal
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/get-binary.sh"
      env:
        INPUT_BINARY: ${{ inputs.binary }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
    - id: run
      name: Run ctxjournal
      shell: bash
      run: '"$CTXJOURNAL_BINARY" -C "$INPUT_PATH" action'
      env:
        CTXJOURNAL_BINARY: ${{ steps.binary.outputs.path }}
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_FIX: ${{ inputs.fix }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_TRUST_FORKS: ${{ inputs.trust-forks }}
        INPUT_BRANCH: ${{ inputs.branch }}
        INPUT_MAX_API_CALLS: ${{ inputs.max-api-calls }}
        INPUT_PATH: ${{ inputs.path }}
