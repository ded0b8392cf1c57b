# Settles the claim of a run that died as soon as that run has ended, with no App to host.
name: Release claims

on:
  workflow_run:
    workflows: [Agent (claude), Own agent step, Label agent, Matrix fleet, 'Reserve, review, start']
    types: [completed]
  # GitHub sends no workflow_run for a run that GITHUB_TOKEN started, such as a continuation, so a schedule
  # is needed too. Drop this one if you have the housekeeping workflow from `init`.
  schedule: [{ cron: '7,37 * * * *' }]

permissions:
  actions: write # see whether a holder's run is alive, and continue work whose runner died
  contents: write # the claims' records
  issues: write # the label and the status comment
  pull-requests: read # see whether a pull request backs a claim

# Each sweep covers every claim, so it is no loss when a newer one replaces one that is waiting.
concurrency: release-claims

jobs:
  sweep:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: OWNER/issue-claims@main
        with: { command: sweep }
