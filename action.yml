name: mcplint
description: Review the MCP tools of a Go module, and annotate the findings. Set up Go first.
inputs:
  working-directory:
    description: The module's folder.
    default: .
  args:
    description: Flags and packages for mcplint, separated by spaces.
    default: ./...
  sarif-file:
    description: Also write the findings to this file, as SARIF.
    default: ""
runs:
  using: composite
  steps:
    - name: Run mcplint
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action"
      env:
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
branding:
  icon: shield
  color: blue
