name: CI

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", sessions: lint types tests bare docs fast }
          - { python: "3.11", sessions: pythons-3.11 }
          - { python: "3.12", sessions: pythons-3.12 }
          - { python: "3.13", sessions: pythons-3.13 }
          - { python: "3.14", sessions: pythons-3.14 }
          - { python: "3.15", sessions: pythons-3.15 }
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: pip install nox
      - run: nox -s ${{ matrix.sessions }}

  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install nox
      - run: nox -s release -- "$TAG" # It refuses a tag that differs from the version.
        env:
          TAG: ${{ github.event.release.tag_name }}
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist/

  publish:
    if: github.event_name == 'release'
    needs: [checks, build]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write # For trusted publishing, which needs no stored token.
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist/
      - uses: pypa/gh-action-pypi-publish@release/v1
