# Proves on this repository what issue-claims assumes of GitHub. docs/troubleshooting.md says what it checks.
name: Doctor

on:
  workflow_dispatch:
    inputs:
      live:
        description: Also try a whole claim on a scratch issue, which is then closed
        type: boolean
        default: true

permissions:
  actions: write
  contents: write
  issues: write
  pull-requests: write # the live checks open one, and close it
  checks: read # with statuses, for max-reworks
  statuses: read

jobs:
  doctor:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./
        with:
          command: doctor
          live: ${{ inputs.live }}
