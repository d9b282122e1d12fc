# Tests a model against a stored baseline every night. Copy it to .github/workflows/, and see nightly.md.
name: Nightly rehearsal

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      record:
        description: Record a new baseline, to download and commit
        type: boolean
        default: false

permissions:
  contents: read

concurrency: nightly-rehearsal

env:
  SUITE: zotero
  MODEL: deepseek:deepseek-flash
  BASELINE: baselines/zotero
  RUN: transcripts/night-${{ github.run_number }}-${{ github.run_attempt }}

jobs:
  rehearse:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4

      - name: Install rehearsal
        env:
          REPOSITORY: ${{ vars.REHEARSAL_REPOSITORY }}
          REVISION: ${{ vars.REHEARSAL_REVISION }}
        run: cargo install --locked --git "$REPOSITORY" --rev "$REVISION" rehearsal

      - name: Fetch the earlier nights
        uses: actions/cache/restore@v4
        with:
          path: transcripts/night-*
          key: nights-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nights-

      - name: Record a baseline
        if: inputs.record
        env:
          DEEPSEEK_API_KEY: ${{ secrets.DEEPSEEK_API_KEY }}
        # Status 1 is a failed gate, and a baseline may have failures.
        run: rehearsal run "$SUITE" --model "$MODEL" --trials 20 --out "$RUN" || [ $? -eq 1 ]

      - name: Test against the baseline
        if: ${{ !inputs.record }}
        env:
          DEEPSEEK_API_KEY: ${{ secrets.DEEPSEEK_API_KEY }}
        run: |
          status=0
          rehearsal run "$SUITE" --model "$MODEL" --baseline "$BASELINE" --out "$RUN" \
            --budget-tokens 50000000 --format markdown >>"$GITHUB_STEP_SUMMARY" || status=$?
          case $status in
            0) ;;
            1) echo "::error::A regression, or a new violation of a critical check" ;;
            3) echo "::error::No verdict: an outage, or the budget ran out" ;;
            *) echo "::error::The run stopped with status $status" ;;
          esac
          exit $status

      - name: Write JUnit, and show the trend
        if: ${{ !cancelled() && !inputs.record }}
        # The step before gave the verdict. Here only status 2, a wrong set-up, is an error.
        run: |
          rehearsal compare "$BASELINE" "$RUN" --format junit >junit.xml || [ $? -ne 2 ]
          rehearsal history "$BASELINE" transcripts --suite "$SUITE"

      - name: Keep this night
        if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: transcripts/night-*
          key: nights-${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: rehearsal-${{ github.run_number }}-${{ github.run_attempt }}
          path: |
            ${{ env.RUN }}
            junit.xml
