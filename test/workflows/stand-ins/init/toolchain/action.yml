name: Stand-in for an action that installs a toolchain
description: Installs nothing, since the tests' own PATH has Node and uv.
runs:
  using: composite
  steps:
    - shell: bash
      run: echo 'The toolchain is installed.'
