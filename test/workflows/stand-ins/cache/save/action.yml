name: Stand-in for actions/cache/save
description: Copies one folder into the test's cache.
inputs:
  path:
    description: The folder.
  key:
    description: Its name in the cache, which cannot be written twice.
runs:
  using: composite
  steps:
    - shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        KEY: ${{ inputs.key }}
      run: |
        folder=${FOLDER/#\~/$HOME}
        [ ! -d "$folder" ] || [ -e "$STAND_IN_CACHE/$KEY" ] || cp -R "$folder" "$STAND_IN_CACHE/$KEY"
