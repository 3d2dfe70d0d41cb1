# Publishes the world portal, with WALS, on each push. In the repository's settings, set Pages > Source to GitHub Actions.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    env:
      ASJP_PORTAL_CACHE: .cache
      NUMBA_CACHE_DIR: .cache/numba
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - uses: actions/configure-pages@v5
        id: pages
      - name: Keep the downloads and numba's output
        uses: actions/cache@v4
        with:
          path: |
            .cache/*.zip
            .cache/numba
          key: portal-${{ github.run_id }}
          restore-keys: portal-
      - run: pip install .
      - run: asjp-portal build asjp --typology wals
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployed.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: deployed
