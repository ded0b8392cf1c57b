# Every hour, has claude-code-action take the next issue to a pull request. Any other agent step fits in
# its place: `next` comes before it and checks the branch out, and `finish` comes after it and delivers.
name: Own agent step

on:
  schedule: [{ cron: '17 * * * *' }]
  workflow_dispatch: # how unfinished work gets its next run, so give it no required inputs

permissions:
  actions: write # see whether a holder's run is alive, and start the next run
  contents: write # the claims' records, and the agent's branch
  issues: write # the label and the status comment
  pull-requests: write
  checks: read # with statuses, to find the pull requests that need rework
  statuses: read

# There is no concurrency group: claims keep runs apart, and a group could cancel a run that work waits for.
jobs:
  work:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }

      - name: Claim an issue, or go on with the unfinished one that waits for this run
        id: claim
        uses: OWNER/issue-claims@main
        with:
          command: next
          checkout: true
          brief-file: ${{ runner.temp }}/brief.md # the issue and its review, without strangers' words
          continuations: 2
          chain-budget: 20 # US dollars, over this run and those that continue it

      - name: Work on the issue
        id: agent
        if: steps.claim.outputs.claimed == 'true'
        uses: anthropics/claude-code-action@v1
        timeout-minutes: 45 # below the job's, so that the work is still pushed
        env:
          AGENT_OF: ${{ steps.claim.outputs.session }} # how the next step finds the agent's processes
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }}
          github_token: ${{ github.token }}
          # Bots start continuations and, under a merge queue, scheduled runs.
          # Name them instead if you add a trigger that an outsider's bot can cause.
          allowed_bots: '*'
          prompt: |
            Resolve issue #${{ steps.claim.outputs.issue }}. Read all of ${{ runner.temp }}/brief.md first.
            This branch may hold earlier work on it. Do not push, and do not open a pull request.
          claude_args: >-
            --max-turns 60
            --max-budget-usd ${{ steps.claim.outputs.budget }}
            --allowedTools "Read,Edit,Write,Bash(git add:*),Bash(git commit:*),Bash(git merge:*)"

      # A timeout ends the step and not the agent, which would go on working after its issue had passed on.
      - name: Stop an agent that outlived its step
        if: always() && steps.claim.outputs.claimed == 'true' && steps.agent.outcome != 'success'
        run: |
          for signal in TERM KILL; do
            grep -lszxF "AGENT_OF=$CLAIM_SESSION" /proc/[0-9]*/environ | cut -d/ -f3 | xargs kill -s "$signal" 2>/dev/null || true
            sleep 1
          done

      - name: Push the work, and open the pull request or start the next run
        if: always() && steps.claim.outputs.claimed == 'true'
        uses: OWNER/issue-claims@main
        with:
          command: finish
          deliver: true
          delivery-token: ${{ secrets.CLAIMS_TOKEN }} # if it is set, the pull request's checks start
          execution-file: ${{ steps.agent.outputs.execution_file }}
          # The step can fail after the agent has succeeded, so its outcome counts only where there is no file.
          outcome: ${{ !steps.agent.outputs.execution_file && steps.agent.outcome || '' }}
