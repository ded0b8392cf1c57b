name: Stand-in for actions/cache/restore
description: Copies the newest matching folder out of the test's cache.
inputs:
  path:
    description: The folder.
  key:
    description: The name to look for first.
  restore-keys:
    description: One prefix to fall back on.
outputs:
  cache-matched-key:
    description: The name that was found.
    value: ${{ steps.restore.outputs.key }}
runs:
  using: composite
  steps:
    - id: restore
      shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        KEY: ${{ inputs.key }}
        PREFIX: ${{ inputs.restore-keys }}
      run: |
        folder=${FOLDER/#\~/$HOME}
        cd "$STAND_IN_CACHE"
        for found in "$KEY" $(ls -dt "${PREFIX:-$KEY}"* 2>/dev/null); do
          [ -d "$found" ] || continue
          mkdir -p "$folder"
          cp -R "$found/." "$folder"
          echo "key=$found" >> "$GITHUB_OUTPUT"
          break
        done
