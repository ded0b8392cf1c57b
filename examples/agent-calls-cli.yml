# One long agent job that claims and finishes issues itself, from its own shell.
name: Agent with the CLI

on:
  schedule:
    - cron: '47 4 * * *'
  workflow_dispatch:

permissions:
  actions: read # see whether a holder's run is alive
  contents: write # claim records, and the agent's branches
  issues: write # the label and the status comment
  pull-requests: write # open pull requests

jobs:
  work:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      # Any command of the Action puts the CLI on PATH. This one claims nothing.
      - name: Put issue-claims on PATH
        uses: OWNER/issue-claims@main
        with:
          command: status

      - uses: actions/checkout@v6
        with:
          fetch-depth: 0

      # The steps of one job share a session, and the CLI binds its claims to this run.
      - name: Work through the backlog
        id: agent
        uses: anthropics/claude-code-action@v1
        timeout-minutes: 50
        env:
          GH_TOKEN: ${{ github.token }} # the Action exports no token
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }}
          github_token: ${{ github.token }}
          prompt: |
            Resolve up to three issues, one at a time:
            1. Run `issue-claims next --continuations 0`. It prints the number N of an issue that is now yours.
               Stop if it prints none.
            2. Read it with `gh issue view N`. Switch to the branch agent/issue-N, or create that from the
               default branch. Do the work and commit it.
            3. Run `issue-claims verify N`. If that fails, do not push, and go back to step 1.
            4. Push the branch, and open a pull request whose body says "Closes #N".
            5. Run `issue-claims finish N --outcome success`.
            If you cannot resolve an issue, run `issue-claims finish N --outcome failure` and stop.
          claude_args: >-
            --max-turns 150
            --allowedTools "Edit,Write,Bash(issue-claims next:*),Bash(issue-claims verify:*),Bash(issue-claims finish:*),Bash(git switch:*),Bash(git add:*),Bash(git commit:*),Bash(git push:*),Bash(gh issue view:*),Bash(gh pr create:*)"

      # With no issue named, finish takes the one that the agent was working on, if there is one.
      - name: Finish whatever the agent left claimed
        if: always()
        uses: OWNER/issue-claims@main
        with:
          command: finish
          outcome: ${{ steps.agent.outcome }}
