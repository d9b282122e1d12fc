# Tests a pull request that changes a prompt or a tool's description. Copy it to .github/workflows/, and see nightly.md.
name: Rehearse a change
on:
  pull_request:
    paths: [src/**, prompts/**]
permissions:
  contents: read
jobs:
  rehearse:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm ci && npm run build --if-present
      - uses: OWNER/rehearsal@TAG
        env:
          DEEPSEEK_API_KEY: ${{ secrets.DEEPSEEK_API_KEY }}
        with:
          suite: my-plugin
          model: deepseek:deepseek-flash
          judge: deepseek:deepseek-flash
          baseline: baselines/my-plugin # recorded on the main branch, so the summary shows which text changed
