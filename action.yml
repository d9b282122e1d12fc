name: rehearsal
description: Test how a language model uses your plugin's tools, against a stored baseline
branding: { icon: check-square, color: green }

inputs:
  suite:
    description: A suite's name, or the path of its prompts file
    required: true
  model:
    description: The model, as provider:name. By default, that of rehearsal.toml. Give its key in `env`
  judge:
    description: The model that rules on what answers mean. By default, that of rehearsal.toml
  baseline:
    description: The folder of the stored run to test against. Without one, the suite's gate decides
  record:
    description: Record a new baseline of 20 trials, to download and commit, in place of testing against the old one
    default: "false"
  arguments:
    description: Further flags of `rehearsal run`
  working-directory:
    description: The project's folder
    default: .
  archive:
    description: The path or URL of a release archive, with its .sha256 beside it. By default, that of the action's own tag

outputs:
  status:
    description: The exit status of the run
    value: ${{ steps.rehearse.outputs.status }}
  run:
    description: The run's folder, within the working directory
    value: ${{ steps.rehearse.outputs.run }}

runs:
  using: composite
  steps:
    - name: Fetch the earlier nights, for the trend
      if: inputs.baseline
      uses: actions/cache/restore@v4
      with:
        path: ${{ inputs.working-directory }}/transcripts/night-*
        key: rehearsal-${{ github.job }}-${{ inputs.suite }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: rehearsal-${{ github.job }}-${{ inputs.suite }}-

    - id: rehearse
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: '"$GITHUB_ACTION_PATH/scripts/action"'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
        INPUT_SUITE: ${{ inputs.suite }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_JUDGE: ${{ inputs.judge }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_RECORD: ${{ inputs.record }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_ARCHIVE: ${{ inputs.archive }}

    - name: Keep this night
      if: ${{ !cancelled() && inputs.baseline && steps.rehearse.outputs.run }}
      uses: actions/cache/save@v4
      with:
        path: ${{ inputs.working-directory }}/transcripts/night-*
        key: rehearsal-${{ github.job }}-${{ inputs.suite }}-${{ github.run_id }}-${{ github.run_attempt }}

    - name: Upload the run
      if: ${{ !cancelled() && steps.rehearse.outputs.run }}
      uses: actions/upload-artifact@v4
      with:
        name: rehearsal-${{ github.job }}-${{ strategy.job-index }}-${{ github.run_attempt }}
        path: ${{ inputs.working-directory }}/${{ steps.rehearse.outputs.run }}
