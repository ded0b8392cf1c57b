name: Stand-in for anthropics/claude-code-action
description: Runs the scripted `claude`, with those habits of the real action that a workflow has to allow for.
inputs:
  anthropic_api_key:
    description: Must be set.
  github_token:
    description: It goes into the address of `origin`. Without it, git is left with a revoked token.
  allowed_bots:
    description: A list, or `*`. A run that another bot started is refused.
  prompt:
    description: Passed to `claude`.
  claude_args:
    description: Passed to `claude`.
outputs:
  execution_file:
    description: Missing after a timeout. Set on any other failure, unlike session_id and conclusion, which the examples therefore do not use.
  structured_output:
    description: Set on success.
runs:
  using: node24
  main: index.mjs
