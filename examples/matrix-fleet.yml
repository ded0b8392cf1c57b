# Every night, claims up to three issues and works on them side by side.
name: Matrix fleet

on:
  schedule:
    - cron: '37 2 * * *'
  workflow_dispatch:

permissions:
  actions: read # see whether a holder's run is alive
  contents: write # claim records, and the agent's branch
  issues: write # the label and the status comment
  pull-requests: write # open the pull request

jobs:
  # Its claims last as long as the run, not the job.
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
          continuations: 0 # whatever .github/claims.yml says: each would start a whole new fleet

  work:
    needs: select
    if: needs.select.outputs.claimed == 'true' # an empty matrix is an error
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        issue: ${{ fromJSON(needs.select.outputs.issues) }}
    steps:
      # "Re-run failed jobs" repeats a leg without select, after its claim was given back.
      # This takes the issue again, or skips the leg if somebody else has it by then.
      - name: Check the claim
        id: claim
        uses: OWNER/issue-claims@main
        with:
          command: claim
          issue: ${{ matrix.issue }}
          session: ${{ needs.select.outputs.session }}
          continuations: 0

      - uses: actions/checkout@v6
        if: steps.claim.outputs.claimed == 'true'
        with:
          fetch-depth: 0

      - name: Switch to the claim's branch
        id: branch
        if: steps.claim.outputs.claimed == 'true'
        env:
          BRANCH: ${{ steps.claim.outputs.branch }}
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git switch "$BRANCH" 2>/dev/null || git switch --create "$BRANCH"

      - name: Work on the issue
        id: agent
        if: steps.claim.outputs.claimed == 'true'
        uses: anthropics/claude-code-action@v1
        timeout-minutes: 50 # below the job's, so that the steps after it still run
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }}
          # Without this it gives git a token of its own, and revokes that before the push below.
          github_token: ${{ github.token }}
          prompt: |
            Resolve issue #${{ steps.claim.outputs.issue }}. Read it with `gh issue view`.
            This branch may hold earlier work on it. Commit as you go, and do not push.
          claude_args: >-
            --max-turns 60
            --allowedTools "Edit,Write,Bash(git add:*),Bash(git commit:*),Bash(gh issue view:*)"

      # Also after a failure, so that the next agent on this issue starts from the work so far.
      - name: Push, if the claim still holds
        id: push
        if: always() && steps.branch.outcome == 'success'
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: ${{ steps.claim.outputs.branch }}
        run: |
          git add --all
          git diff --cached --quiet || git commit --message "Save work on #$CLAIM_ISSUE"
          [ -n "$(git rev-list "$GITHUB_SHA..HEAD")" ] || exit 0
          issue-claims verify
          git push origin "HEAD:refs/heads/$BRANCH"
          echo 'pushed=true' >> "$GITHUB_OUTPUT"

      - name: Open a pull request
        if: steps.agent.outcome == 'success' && steps.push.outputs.pushed == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: ${{ steps.claim.outputs.branch }}
        run: |
          open=$(gh pr list --head "$BRANCH" --json isCrossRepository --jq '.[] | select(.isCrossRepository | not)')
          [ -n "$open" ] || gh pr create --head "$BRANCH" --title "Resolve #$CLAIM_ISSUE" --body "Closes #$CLAIM_ISSUE"

      # The default token lasts as long as the job. An App's token from an earlier step expires after an hour.
      - name: Hold for review, or give the issue back
        if: always() && steps.claim.outputs.claimed == 'true'
        uses: OWNER/issue-claims@main
        with:
          command: finish
          outcome: ${{ steps.agent.outcome }}
          execution-file: ${{ steps.agent.outputs.execution_file }}
