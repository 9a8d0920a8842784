# Fetches, builds, commits the changed data and deploys to GitHub Pages.
name: Publish

on:
  schedule:
    - cron: "23 4 * * *" # UTC; off the hour, when GitHub is less busy
  push:
    branches: [main, master]
  workflow_dispatch:
    inputs:
      accept-removals:
        description: Believe sources that have lost entries
        type: boolean
        default: false

permissions: {}

concurrency:
  group: publish
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: write # to push the data
      pages: read # to learn the site's address
    outputs:
      failed: ${{ steps.dashboard.outputs.failed }}
    steps:
      - uses: actions/checkout@v7
        with:
          # The branch's tip, so that a run that had to wait has the data of the one before it.
          ref: ${{ github.ref }}
      - id: pages
        uses: actions/configure-pages@v6
      - id: dashboard
        # FILL IN: the GitHub repository that holds your copy of compatdash, and a tag or commit.
        uses: YOUR_ACCOUNT/compatdash@main
        with:
          base-url: ${{ steps.pages.outputs.base_url }}
          fetch: true
          commit: true
          accept-removals: ${{ inputs.accept-removals }}
          # A loss of over a tenth fails the run for this many days, and is then believed.
          accept-after: 14
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  # A failed source does not hold back the rest, but it must not go unnoticed.
  report:
    needs: [build, deploy]
    if: needs.build.outputs.failed == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - run: |
          echo "::error::The site is published, but some data was not refreshed or saved. See this run's summary."
          exit 1
