#!/usr/bin/env bash
# Works through the backlog with the `claude` CLI until nothing is left. Start it in a clean clone that
# you keep for it; for several agents, use several clones. It takes --milestone and --label:
#
#   local-loop.sh --milestone 6
#
# It needs issue-claims, git, claude, and gh with a login or GH_TOKEN.
set -euo pipefail

# `run` exits with its command's code, so the command keeps clear of the codes 1 to 4 of issue-claims.
readonly WORK_FAILED=10 NO_WORK=3

# One turn of the agent. `run` sets the CLAIM_ variables, and renews the claim until this ends.
work() {
  local status=0 open
  trap 'exit "$WORK_FAILED"' ERR
  git fetch --quiet origin
  git switch "$CLAIM_BRANCH" 2>/dev/null || git switch --no-track --create "$CLAIM_BRANCH" origin/HEAD

  claude --print "Resolve issue #$CLAIM_ISSUE. Read it with \`gh issue view\`. Commit as you go, and do not push." \
    --max-turns 60 --output-format stream-json --verbose \
    --allowedTools 'Edit,Write,Bash(git add:*),Bash(git commit:*),Bash(gh issue view:*)' \
    ${CLAIM_AGENT_SESSION_ID:+--resume "$CLAIM_AGENT_SESSION_ID"} >"$EXECUTION_FILE" || status=$WORK_FAILED

  git add --all
  git diff --cached --quiet || git commit --message "Save work on #$CLAIM_ISSUE"
  [ -n "$(git rev-list origin/HEAD..HEAD)" ] || exit "$status"
  issue-claims verify
  git push origin "$CLAIM_BRANCH"
  [ "$status" = 0 ] || exit "$status"

  open=$(gh pr list --head "$CLAIM_BRANCH" --json isCrossRepository --jq '.[] | select(.isCrossRepository | not)')
  [ -n "$open" ] || gh pr create --head "$CLAIM_BRANCH" --title "Resolve #$CLAIM_ISSUE" --body "Closes #$CLAIM_ISSUE"
}

if [ "${1:-}" = --work ]; then
  work
  exit
fi

# With a target or --dry-run, `run` would never be out of work.
for ((at = 1; at <= $#; at += 2)); do
  if [ "${!at}" != --milestone ] && [ "${!at}" != --label ]; then
    echo "Usage: $0 [--milestone M] [--label L]..." >&2
    exit 2
  fi
done

if [ -n "$(git status --porcelain)" ]; then
  echo "This clone has uncommitted changes, which would be pushed with the agent's. Use a clean one." >&2
  exit 1
fi

EXECUTION_FILE=$(mktemp)
export EXECUTION_FILE
trap 'rm -f "$EXECUTION_FILE"' EXIT

failures=0
while [ "$failures" -lt 5 ]; do
  status=0
  issue-claims run --continuations 2 --execution-file "$EXECUTION_FILE" "$@" -- bash "$0" --work || status=$?
  case $status in
    0) failures=0 ;;
    "$WORK_FAILED") failures=$((failures + 1)) ;;
    "$NO_WORK") exit 0 ;;
    *) exit "$status" ;;
  esac
done
echo 'Five chains in a row have failed. Check that claude works here, then start again.' >&2
exit 1
