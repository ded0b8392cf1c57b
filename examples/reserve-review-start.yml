# Reserves an issue, has Claude review whether it is ready, then starts the work or cancels.
# No agent can take the issue during the review. The work is a run of the workflow that `init` writes.
name: Reserve, review, start

on:
  workflow_dispatch:
    inputs:
      issue:
        description: The issue's number
        required: true

permissions:
  actions: write # see whether a holder's run is alive, and dispatch the agent
  contents: write # the claims' records
  issues: write # the label and the status comment
  pull-requests: read # see whether a pull request backs a claim

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - name: Reserve the issue
        id: reserve
        uses: OWNER/issue-claims@main
        with:
          command: reserve
          issue: ${{ inputs.issue }}
          brief-file: ${{ runner.temp }}/brief.md

      - uses: actions/checkout@v6
        if: steps.reserve.outputs.claimed == 'true'
        with: { persist-credentials: false }

      # Any check can stand here: a script, or a job that waits for an environment's approval.
      # Another job passes the `session` output of the reserve step to start and cancel.
      - name: Review the issue
        id: review
        if: steps.reserve.outputs.claimed == 'true'
        uses: anthropics/claude-code-action@v1
        timeout-minutes: 15
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }}
          github_token: ${{ github.token }}
          allowed_bots: '*' # only a bot that may start workflows here can start this one
          prompt: |
            Read issue #${{ steps.reserve.outputs.issue }} in ${{ runner.temp }}/brief.md, and the code that it concerns.
            Is it clear and small enough for an agent to resolve alone? Change nothing.
          # Under --max-turns, the action can fail a review that succeeded, and then drops its answer.
          claude_args: >-
            --max-budget-usd 2
            --allowedTools Read
            --json-schema '{"type":"object","properties":{"ready":{"type":"boolean"}},"required":["ready"]}'

      - name: Go
        id: start
        if: fromJSON(steps.review.outputs.structured_output || '{}').ready == true
        uses: OWNER/issue-claims@main
        with:
          command: start
          dispatch: agent-claude.yml # or any other workflow that runs `work` or `next`

      - name: No-go
        if: always() && steps.reserve.outputs.claimed == 'true' && steps.start.outcome != 'success'
        uses: OWNER/issue-claims@main
        with:
          command: cancel
          reason: the review did not lead to a start
