#!/usr/bin/env bash
# Builds the release archives and their checksums into dist/VERSION.
set -euo pipefail
cd "$(dirname "$0")"

if [[ $# -ne 1 || ! $1 =~ ^[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]]; then
  echo "usage: $0 VERSION (such as 0.1.0)" >&2
  exit 2
fi
version=$1
out=$PWD/dist/$version
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf "$out"
mkdir -p "$out"

for os in linux darwin windows; do
  for arch in amd64 arm64; do
    name=settings-ls_${version}_${os}_$arch
    mkdir -p "$stage/$name/editors"
    CGO_ENABLED=0 GOOS=$os GOARCH=$arch \
      go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/settings-ls
    cp -R README.md docs "$stage/$name"
    cp -R editors/nvim "$stage/$name/editors"
    if [[ $os == windows ]]; then
      (cd "$stage" && zip -qr "$out/$name.zip" "$name")
    else
      tar -C "$stage" -czf "$out/$name.tar.gz" "$name"
    fi
  done
done

cd "$out"
shasum -a 256 settings-ls_* | tee SHA256SUMS
