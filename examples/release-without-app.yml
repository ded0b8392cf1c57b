# Settles the claims of runs that ended without `finish`, and of pull requests that have closed.
# The App does the same within seconds. This needs nothing hosted.
name: Release claims

on:
  # Prompt, but GitHub does not send it for runs that GITHUB_TOKEN dispatched, as every continuation is.
  workflow_run:
    workflows: [Scheduled agent, Label agent, Matrix fleet, Agent with the CLI, 'Reserve, review, start']
    types: [completed]
  # So the schedule is what guarantees a release.
  schedule:
    - cron: '7,37 * * * *'
  workflow_dispatch:

permissions:
  actions: write # see whether a holder's run is alive, and continue a chain whose runner died
  contents: write # claim records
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
        with:
          command: sweep
