name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          # The last is the default. The first is Colab's.
          python-version: |
            3.13
            ${{ matrix.python }}
      - name: Let the grading sandbox create user namespaces, which AppArmor forbids
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run python start.py test, ruff and mypy
        run: bash .ci/run

  windows-and-macos:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, macos-15-intel]
        python: ["3.11", "3.15"]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install the students' edition, in a folder with accents
        run: |
          python start.py bundle "$RUNNER_TEMP/course.zip"
          cd "$RUNNER_TEMP"
          python -m zipfile -e course.zip "Léa Ł"
          python "Léa Ł/start.py" new "Léa Ł/my-course"
      - name: Run the tests, but for those that need a program which this system lacks
        run: env -u CI python start.py test

  site:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7  # npm brings the scripts that the pages run
        with:
          node-version: 22
      - name: Give a published site its address, for the notebooks that readers download
        env:
          PUBLISHED: ${{ vars.PUBLISH_SITE }}
          SITE_URL: ${{ vars.SITE_URL }}
        run: |
          mkdir -p teaching && touch teaching/course.toml
          if [ "$PUBLISHED" = true ] && [ ! -s teaching/course.toml ]; then
            pages=https://$GITHUB_REPOSITORY_OWNER.github.io/${GITHUB_REPOSITORY#*/}/
            printf 'url = "%s"\ngithub = "%s/site-notebooks"\n' "${SITE_URL:-$pages}" "$GITHUB_REPOSITORY" >teaching/course.toml
          fi
      - run: python start.py site --course teaching/course.toml
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # To turn it on: set Pages' source to GitHub Actions, and the variable PUBLISH_SITE to true.
  publish:
    if: vars.PUBLISH_SITE == 'true' && github.ref == 'refs/heads/main'
    needs: [linux, site]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: pages
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
      - uses: actions/download-artifact@v7
        with:
          name: github-pages
      - name: Put the notebooks on the branch site-notebooks, where Colab can open them
        env:
          TOKEN: ${{ github.token }}
        run: |
          mkdir site && tar -xf artifact.tar -C site && cd site
          git init --quiet --initial-branch site-notebooks
          git add '*.ipynb'
          git -c user.name=github-actions -c user.email=github-actions@users.noreply.github.com commit --quiet -m "Publish the notebooks"
          git push --force "https://x-access-token:$TOKEN@github.com/$GITHUB_REPOSITORY" site-notebooks
