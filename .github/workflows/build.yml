name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The API is compared with the released commit.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: mvn -B verify -Pci,jcstress -Djcstress.skip

  # Many other tests look into /proc or need a POSIX shell.
  laptops:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - shell: bash
        run: >-
          mvn -B verify -Dquick -Plong -Dsurefire.failIfNoSpecifiedTests=false
          -Dtest=PortableTest,RunButtonTest,RunAsRanksTest,RanksAsThreadsTest,RankFilesTest,EveryCollectiveTest,MessageContractTest,CannonTest
