# Has Claude Code take an issue to a pull request as soon as it is labelled `agent`, unless somebody holds it.
name: Label agent

on:
  issues: { types: [labeled] }
  workflow_dispatch: # how unfinished work gets its next run, so give it no required inputs

permissions:
  actions: write # see whether a holder's run is alive, and start the next run
  contents: write # the claims' records, and the agent's branch
  issues: write # the label and the status comment
  pull-requests: write

jobs:
  work:
    if: github.event_name == 'workflow_dispatch' || github.event.label.name == 'agent'
    runs-on: ubuntu-latest
    timeout-minutes: 60 # keep it above session-cap, or the agent's work is lost before it is pushed
    steps:
      - uses: actions/checkout@v6
        with: { fetch-depth: 0, persist-credentials: false }
      - run: npm install --global --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code@2.1.358
      - uses: OWNER/issue-claims@main
        with:
          command: work
          agent: claude
          # A dispatched run has no issue in its event. It goes on with the unfinished one that waits for it,
          # or else takes the next that has the label.
          issue: ${{ github.event.issue.number }}
          session-cap: 45m
          continuations: 2
          max-reworks: 0 # to send the agent back to its pull request, label the issue again
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
