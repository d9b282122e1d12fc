# Tests your plugin against a stored baseline every night. Copy it to .github/workflows/, and see nightly.md.
name: Nightly rehearsal
on:
  schedule:
    - cron: "17 18 * * *" # 02:17 in Beijing, outside the hours in which DeepSeek charges double
  workflow_dispatch:
    inputs:
      record: { description: Record a new baseline, type: boolean }
permissions:
  contents: read
jobs:
  rehearse:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm ci && npm run build --if-present # a DSH plugin also needs a step that installs DSH: see nightly.md
      - uses: OWNER/rehearsal@TAG
        env:
          DEEPSEEK_API_KEY: ${{ secrets.DEEPSEEK_API_KEY }}
        with:
          suite: my-plugin
          model: deepseek:deepseek-flash
          judge: deepseek:deepseek-flash
          baseline: baselines/my-plugin
          record: ${{ inputs.record }}
          arguments: --budget-tokens 50000000
