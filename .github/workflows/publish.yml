# Publishes the world portal, with WALS and Glottolog, on each push to main.
# In the repository's settings, set Pages > Source to GitHub Actions.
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
      - uses: actions/configure-pages@v6
        id: pages
      - name: Keep the downloads and numba's output
        uses: actions/cache@v5
        with:
          path: |
            .cache/*.zip
            .cache/glottolog-*
            .cache/numba
          # A saved cache is never updated, so each run saves its own and starts from the newest.
          key: portal-${{ github.run_id }}
          restore-keys: portal-
      - run: pip install .
      - run: asjp-portal build asjp --typology wals --glottolog 5.1
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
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
      - uses: actions/deploy-pages@v5
        id: deployed
