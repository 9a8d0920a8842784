name: compatdash
description: Refresh a compatibility dashboard's data and build its site

inputs:
  data:
    description: The data folder
    default: data
  out:
    description: Where to write the site
    default: site
  base-url:
    description: Where the site is published; by default, what site.json says
    default: ""
  templates:
    description: A folder whose files replace the built-in templates
    default: ""
  static:
    description: A folder whose files replace or join the built-in static files
    default: ""
  fetch:
    description: Whether to refresh the data from the sources in site.json first
    default: "false"
  accept-removals:
    description: Whether to believe a source that has lost entries at once
    default: "false"
  accept-after:
    description: After how many days to believe a loss of over a tenth; by default, never
    default: ""
  commit:
    description: Whether to commit and push the refreshed data after a good build
    default: "false"
  token:
    description: A token for GitHub's API, used for wheel lists that are GitHub releases
    default: ${{ github.token }}

outputs:
  failed:
    description: Whether a source failed or the data could not be pushed. The site was still built.
    value: ${{ steps.refresh.outputs.failed == 'true' || steps.commit.outputs.failed == 'true' }}

runs:
  using: composite
  steps:
    - name: Compile compatdash
      id: compile
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/nightly/compile"'

    - name: Refresh the data
      id: refresh
      if: inputs.fetch == 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/nightly/refresh"'
      env:
        COMPATDASH: ${{ steps.compile.outputs.program }}
        DATA: ${{ inputs.data }}
        ACCEPT_REMOVALS: ${{ inputs.accept-removals }}
        ACCEPT_AFTER: ${{ inputs.accept-after }}
        GITHUB_TOKEN: ${{ inputs.token }}

    - name: Build the site
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/nightly/build"'
      env:
        COMPATDASH: ${{ steps.compile.outputs.program }}
        DATA: ${{ inputs.data }}
        OUT: ${{ inputs.out }}
        BASE_URL: ${{ inputs.base-url }}
        TEMPLATES: ${{ inputs.templates }}
        STATIC: ${{ inputs.static }}

    - name: Commit the data
      id: commit
      if: inputs.commit == 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/nightly/commit"'
      env:
        DATA: ${{ inputs.data }}
