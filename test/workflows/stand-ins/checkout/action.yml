name: Stand-in for actions/checkout
description: Clones the test's bare repository, and leaves the job's token for git to push with.
inputs:
  fetch-depth:
    description: 0 fetches every branch. As in the real action, the default fetches only one.
    default: '1'
runs:
  using: composite
  steps:
    - shell: bash
      env:
        DEPTH: ${{ inputs.fetch-depth }}
        TOKEN: ${{ github.token }}
      run: |
        [ "$DEPTH" = 0 ] || only=--single-branch
        git clone --quiet $only --config "remote.origin.receivepack=GH_TOKEN=$TOKEN git-receive-pack" "$STAND_IN_ORIGIN" .
