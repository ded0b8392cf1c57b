# Proves on this repository what issue-claims assumes of GitHub. docs/doctor.md lists the checks.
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
  pull-requests: read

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
