# The manifest from which the App is registered. See docs/app.md.
name: issue-claims
description: Gives an issue back as soon as the agent that claimed it has ended.
url: https://github.com/OWNER/issue-claims
public: false

default_events:
  - issue_comment # created, which may answer an agent's question
  - issues # closed, reopened, labeled or unlabeled
  - pull_request # closed, which ends a review
  - workflow_run # completed

default_permissions:
  actions: write # read runs; dispatch continuations and the wake workflow
  contents: write # claim records under refs/claims/
  issues: write # the label and the status comment
  metadata: read
  pull_requests: read # the pull request that backs a review
