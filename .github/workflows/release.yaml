# A tag such as v0.2.0 publishes the image, the chart and the plugin. docs/design/contributing.md has the steps.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: See that the tag, the crates and the chart agree
        run: |
          version="${GITHUB_REF_NAME#v}"
          grep --fixed-strings --line-regexp "version = \"$version\"" Cargo.toml
          grep --fixed-strings --line-regexp "version: $version" charts/muster/Chart.yaml
          grep --fixed-strings --line-regexp "appVersion: \"$version\"" charts/muster/Chart.yaml

  test:
    needs: version
    uses: ./.github/workflows/ci.yaml

  # The agent runs on users' nodes, so each architecture is built, and started, on its own kind.
  build:
    needs: test
    strategy:
      matrix:
        include:
          - {arch: amd64, runner: ubuntu-24.04}
          - {arch: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write
    env:
      ARCH: ${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build the plugin
        run: |
          # Linked against the runner's own glibc, it would not start on older systems.
          docker run --rm --volume "$PWD:/src" --workdir /src rust:1.95-bookworm \
            cargo build --locked --release --package muster-cli
          target/release/kubectl-muster validate -f examples/hello.yaml
          tar --create --gzip --file "kubectl-muster-linux-$ARCH.tar.gz" LICENSE -C target/release kubectl-muster
      - uses: actions/upload-artifact@v4
        with:
          name: plugin-${{ matrix.arch }}
          path: kubectl-muster-*.tar.gz
      - name: Build and push the image
        env:
          TOKEN: ${{ github.token }}
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}-$ARCH"
          docker build --file deploy/Dockerfile --tag "$image" .
          docker run --rm "$image" --version
          docker run --rm --entrypoint /muster-agent "$image" run -- /muster-operator --version
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker push "$image"

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Join the images, and push a chart that names them
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}" version="${GITHUB_REF_NAME#v}"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx imagetools create --tag "$image:$version" "$image:$version-amd64" "$image:$version-arm64"
          sed --in-place "s|repository: localhost/muster|repository: $image|" charts/muster/values.yaml
          helm package charts/muster --destination dist
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          # Beside the image, the chart would take the image's own name and tag.
          helm push "dist/muster-$version.tgz" "oci://ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/charts"
      - name: Make the release
        run: |
          (cd dist && sha256sum -- *gz > SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
