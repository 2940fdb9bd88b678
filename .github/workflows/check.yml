name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian, as root, so that `make test` can install the browsers and TeX.
    container: python:3.12-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - name: Install elan, which fetches the pinned Lean
        run: curl -sSf https://elan.lean-lang.org/elan-init.sh | sh -s -- -y --default-toolchain none
      - name: Run every check
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          bash .ci/run
      - name: Write the book
        run: make book
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/book

  # This job fails until Pages is switched on: Settings > Pages > Source: GitHub Actions.
  publish:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
