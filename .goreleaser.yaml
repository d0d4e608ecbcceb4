# release.sh runs this, and gathers the results. Nothing is published.
version: 2
project_name: settings-ls
dist: dist/build

snapshot:
  version_template: "{{ .Env.RELEASE_VERSION }}"

builds:
  - main: ./cmd/settings-ls
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    hooks:
      post:
        - node release/package.mjs dist/build/packages {{ .Version }} {{ .Os }} {{ .Arch }} "{{ .Path }}"

archives:
  - name_template: "settings-ls_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, docs, editors/claude-code, editors/emacs, editors/helix, editors/nvim]

checksum:
  name_template: SHA256SUMS
  extra_files:
    - glob: dist/build/packages/*

changelog:
  disable: true
release:
  disable: true
