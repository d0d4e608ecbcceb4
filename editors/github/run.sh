#!/usr/bin/env bash
# The body of action.yml, which describes the inputs. It must run on macOS's Bash 3.2.
set -euo pipefail

# A job summary holds 1 MiB.
max_summary_lines=300

case $INPUT_FAIL_ON_LOOSER in
  true | false) ;;
  *)
    echo "::error::fail-on-looser must be true or false"
    exit 2
    ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

binary=$INPUT_BINARY
if [[ -z $binary ]]; then
  binary=$scratch/settings-ls$(go env GOEXE)
  CGO_ENABLED=0 GOWORK=off go -C "$GITHUB_ACTION_PATH" build -trimpath -buildvcs=false -o "$binary" ./cmd/settings-ls || exit 2
elif ! type -P -- "$binary" >/dev/null; then
  echo "::error::binary names no program"
  exit 2
fi

if [[ -n $INPUT_BASE ]]; then
  base=$INPUT_BASE
elif [[ -n ${GITHUB_BASE_REF:-} ]]; then
  base=origin/$GITHUB_BASE_REF
elif [[ $EVENT_BEFORE == *[!0]* ]]; then
  base=$EVENT_BEFORE
elif [[ -n $EVENT_DEFAULT_BRANCH && ${GITHUB_REF_NAME:-} != "$EVENT_DEFAULT_BRANCH" ]]; then
  base=origin/$EVENT_DEFAULT_BRANCH # a new branch, or a run by hand
else
  base=
fi

check=(check "--fail-on=$INPUT_FAIL_ON" ${base:+"--since=$base"})
paths=()
while IFS= read -r path; do
  path=${path%$'\r'}
  [[ -z $path ]] || paths+=("$path")
done <<<"$INPUT_PATHS"
[[ ${#paths[@]} -gt 0 ]] || paths=(.)

settings_ls() { command -- "$binary" --isolated "--directory=${INPUT_WORKING_DIRECTORY:-.}" "$@"; }

# record NAME ARGUMENT... keeps a command's two outputs, and the worst status so far.
status=0
record() {
  local name=$1 own=0
  shift
  settings_ls "$@" >"$scratch/$name" 2>"$scratch/$name.errors" || own=$?
  status=$((own > status ? own : status))
}

# excerpt PREFIX FILE... copies the first lines. Behind four spaces, no text is Markdown.
excerpt() {
  local prefix=$1
  shift
  echo
  awk -v prefix="$prefix" -v most="$max_summary_lines" \
    'NR <= most { print prefix $0 } END { if (NR > most) print "\nThe log has the other " NR - most " lines." }' "$@"
  echo
}

# The run after it reports any failure.
settings_ls "${check[@]}" --format=github -- "${paths[@]}" 2>/dev/null || true
record check "${check[@]}" -- "${paths[@]}"
if [[ -n $base ]]; then
  record diff diff --format=markdown "--fail-on-looser=$INPUT_FAIL_ON_LOOSER" -- "$base"
else
  echo "This event has no revision to compare with, so every finding counts and nothing is compared." >"$scratch/diff"
  : >"$scratch/diff.errors"
fi

# These quote the repository's text, which the runner must not take for its own commands.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$token"
cat "$scratch"/{check,check.errors,diff,diff.errors}
echo "::$token::"

{
  echo "### Claude Code settings: findings"
  excerpt "    " "$scratch"/{check,check.errors,diff.errors}
  excerpt "" "$scratch/diff"
} >>"$GITHUB_STEP_SUMMARY"

exit "$status"
