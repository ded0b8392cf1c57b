# Every night, claims up to three issues, and has Claude Code work on them side by side.
name: Matrix fleet

on:
  schedule: [{ cron: '37 2 * * *' }]
  workflow_dispatch:

permissions:
  actions: read # see whether a holder's run is alive
  contents: write # the claims' records, and the agents' branches
  issues: write # the label and the status comment
  pull-requests: write

jobs:
  # Its claims last as long as the run, and not only the job.
  select:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    outputs:
      claimed: ${{ steps.next.outputs.claimed }}
      issues: ${{ steps.next.outputs.issues }}
      session: ${{ steps.next.outputs.session }}
    steps:
      - id: next
        uses: OWNER/issue-claims@main
        with:
          command: next
          count: 3
          continuations: 0 # each would start a whole new fleet
          max-reworks: 0 # new issues only; rework would also need checks: read and statuses: read

  work:
    needs: select
    if: needs.select.outputs.claimed == 'true' # an empty matrix is an error
    runs-on: ubuntu-latest
    timeout-minutes: 60 # keep it above session-cap, or the agent's work is lost before it is pushed
    strategy:
      fail-fast: false
      matrix:
        issue: ${{ fromJSON(needs.select.outputs.issues) }}
    steps:
      - uses: actions/checkout@v6
        with: { fetch-depth: 0, persist-credentials: false }
      - run: npm install --global --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code@2.1.358
      # "Re-run failed jobs" is safe: a leg claims its issue again, and does nothing if somebody else has it by then.
      - name: Work on the issue
        uses: OWNER/issue-claims@main
        with:
          command: work
          agent: claude
          issue: ${{ matrix.issue }}
          session: ${{ needs.select.outputs.session }}
          session-cap: 45m
          continuations: 0
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
