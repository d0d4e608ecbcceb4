#!/usr/bin/env bash
# Builds the archives, .vsix files, npm packages, wheels and their checksums into dist/VERSION.
set -euo pipefail
cd "$(dirname "$0")"

if [[ $# -ne 1 || ! $1 =~ ^[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z]+(\.[0-9A-Za-z]+)*)?$ ]]; then
  echo "usage: $0 VERSION (such as 0.1.0 or 0.2.0-rc.1)" >&2
  exit 2
fi
for program in go goreleaser node npm wheel; do
  if ! command -v "$program" >/dev/null; then
    echo "$0: $program is missing; docs/releasing.md says how to get it" >&2
    exit 2
  fi
done
[[ -d editors/vscode/node_modules ]] || npm --prefix editors/vscode ci --ignore-scripts

# A snapshot needs no tag or remote, and publishes nothing.
RELEASE_VERSION=$1 goreleaser release --snapshot --clean

out=dist/$1
rm -rf "$out"
mkdir "$out"
mv dist/build/{*.tar.gz,*.zip,SHA256SUMS,packages/*} "$out"
cat "$out/SHA256SUMS"
