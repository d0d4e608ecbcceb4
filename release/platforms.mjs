/**
 * @typedef {object} Platform
 * @property {string} goos
 * @property {string} goarch
 * @property {string} node its name in Node.js, npm and VS Code
 * @property {string[]} extensions the targets of VS Code that its binary serves
 * @property {string[]} wheelTags
 * @property {string} program the binary's name
 */

/** @type {(goos: string, goarch: string, node: string, wheelTags: string[]) => Platform} */
const platform = (goos, goarch, node, wheelTags) => ({
  goos,
  goarch,
  node,
  extensions: goos === "linux" ? [node, node.replace("linux", "alpine")] : [node],
  wheelTags,
  program: goos === "windows" ? "settings-ls.exe" : "settings-ls",
});

/** A static binary needs no C library, so one serves glibc and musl. @type {(machine: string) => string[]} */
const linuxTags = (machine) => ["manylinux2014", "manylinux_2_17", "musllinux_1_1"].map((tag) => `${tag}_${machine}`);

/** Those that .goreleaser.yaml builds. Go 1.26 needs macOS 12. */
export const platforms = [
  platform("linux", "amd64", "linux-x64", linuxTags("x86_64")),
  platform("linux", "arm64", "linux-arm64", linuxTags("aarch64")),
  platform("darwin", "amd64", "darwin-x64", ["macosx_12_0_x86_64"]),
  platform("darwin", "arm64", "darwin-arm64", ["macosx_12_0_arm64"]),
  platform("windows", "amd64", "win32-x64", ["win_amd64"]),
  platform("windows", "arm64", "win32-arm64", ["win_arm64"]),
];
