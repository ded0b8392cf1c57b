# Has Claude work on an issue when it is labelled `agent`, unless somebody else holds it.
# An agent that stops short after making progress goes on from its branch in a new run.
name: Label agent

on:
  issues:
    types: [labeled]
  workflow_dispatch: # how a chain starts its next run, so give it no required inputs

permissions:
  actions: write # see whether a holder's run is alive, and dispatch the next run of a chain
  contents: write # claim records, and the agent's branch
  issues: write # the label and the status comment
  pull-requests: write # open the pull request

jobs:
  work:
    if: github.event_name == 'workflow_dispatch' || github.event.label.name == 'agent'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      # A dispatched run has no issue in its event. With an empty one, claim resumes the chain that waits
      # for the run. So later steps take the number from this step, never from the event.
      - name: Claim the issue
        id: claim
        uses: OWNER/issue-claims@main
        with:
          command: claim
          issue: ${{ github.event.issue.number }}
          continuations: 2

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
          # The later runs of a chain are started by this bot. If you host the App, add its bot too.
          allowed_bots: github-actions[bot]
          prompt: |
            Resolve issue #${{ steps.claim.outputs.issue }}. Read it with `gh issue view`.
            This branch may hold earlier work on it. Commit as you go, and do not push.
          claude_args: >-
            --max-turns 60
            --allowedTools "Edit,Write,Bash(git add:*),Bash(git commit:*),Bash(gh issue view:*)"

      # Also after a failure: new commits on the branch are what earns a chain its next run.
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
      - name: Continue, hold for review, or give the issue back
        if: always() && steps.claim.outputs.claimed == 'true'
        uses: OWNER/issue-claims@main
        with:
          command: finish
          outcome: ${{ steps.agent.outcome }}
          execution-file: ${{ steps.agent.outputs.execution_file }}
