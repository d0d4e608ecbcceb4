name: settings-ls
description: Checks what a change does to Claude Code's settings, and fails on new findings and on looser permissions.

inputs:
  base:
    description: The revision to compare with. By default, a pull request's or merge queue's target, or what a push replaced.
  paths:
    description: The files and folders to check, one a line.
    default: .
  fail-on:
    description: The lowest severity of a new finding that fails the job. One of error, warning and info.
    default: warning
  fail-on-looser:
    description: Whether a change that loosens, or may, fails the job. Either true or false.
    default: "true"
  working-directory:
    description: The folder that Claude Code would start in.
    default: .
  binary:
    description: A settings-ls that an earlier step installed, by path or name. By default the action builds its own.

runs:
  using: composite
  steps:
    - if: inputs.binary == ''
      uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    # Inputs and event fields reach the script through env alone: in "run" they would be code.
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/editors/github/run.sh"
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_FAIL_ON_LOOSER: ${{ inputs.fail-on-looser }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_BINARY: ${{ inputs.binary }}
        EVENT_BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
        EVENT_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
