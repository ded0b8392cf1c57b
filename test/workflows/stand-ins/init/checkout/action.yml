name: Stand-in for actions/checkout, on the simulator's git
description: Clones the repository with the job's token, and as the real action does, leaves that in the clone unless told not to.
inputs:
  fetch-depth:
    description: 0 fetches everything.
    default: '1'
  persist-credentials:
    description: Whether the token stays in the clone's config.
    default: 'true'
runs:
  using: composite
  steps:
    - shell: bash
      env:
        DEPTH: ${{ inputs.fetch-depth }}
        PERSIST: ${{ inputs.persist-credentials }}
        TOKEN: ${{ github.token }}
      run: |
        key=http.$GITHUB_SERVER_URL/.extraheader
        header="AUTHORIZATION: basic $(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\n')"
        [ "$DEPTH" = 0 ] || shallow=--depth=$DEPTH
        find . -mindepth 1 -delete
        git clone --quiet $shallow --config "$key=$header" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
        [ "$PERSIST" = true ] || git config --unset "$key"
