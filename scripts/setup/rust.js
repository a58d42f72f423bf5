// Rust with the wasm target, Trunk, wasm-opt and wasm-bindgen: through rustup where it works, else conda-forge.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, cache, Failure, output, putFirstOnPath, root, say, wasmTarget, which } from "../shell.js";
import { installWithConda, useConda } from "./conda.js";

// conda-forge ships the compiler and the target apart, and they must be one version.
const CONDA_RUST = "1.96.0";
const TRUNK = "0.21.14";
const BINARYEN = "121";

/** @param {string} file @param {RegExp} pattern */
function versionIn(file, pattern) {
  const version = pattern.exec(readFileSync(join(root, file), "utf8"))?.[1];
  if (!version) throw new Failure(`${file} has no line that matches ${pattern}.`);
  return version;
}

/** @param {string} program @param {string} least */
function hasVersion(program, least) {
  const found = /\d+(\.\d+)*/.exec(output([program, "--version"]) ?? "")?.[0];
  return found !== undefined && found.localeCompare(least, "en", { numeric: true }) >= 0;
}

function hasWasmTarget() {
  const libraries = output(["rustc", "--print", "target-libdir", "--target", wasmTarget]);
  return libraries !== undefined && existsSync(libraries);
}

/** @param {string} least */
function installWithRustup(least) {
  if (!which("rustup")) return false;
  say("Asking rustup for the wasm target");
  const env = { ...process.env, RUSTUP_MAX_RETRIES: "0", RUSTUP_DOWNLOAD_TIMEOUT: "20" };
  if (!hasVersion("rustc", least)) {
    // For this run only: the user's default toolchain is theirs to choose.
    const install = ["rustup", "toolchain", "install", CONDA_RUST, "--no-self-update", "--target", wasmTarget];
    if (!attempt(install, { env })) return false;
    process.env.RUSTUP_TOOLCHAIN = CONDA_RUST;
  }
  if (!hasWasmTarget()) attempt(["rustup", "target", "add", wasmTarget], { env });
  // The rustc that comes first on PATH may not be rustup's.
  return hasVersion("rustc", least) && hasWasmTarget();
}

function provideCompiler() {
  const least = versionIn("Cargo.toml", /^rust-version = "(.+)"/m);
  if ((hasVersion("rustc", least) && hasWasmTarget()) || installWithRustup(least)) return;
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${wasmTarget}=${CONDA_RUST}`];
  if (installWithConda("conda", [...packages, `trunk=${TRUNK}`, `binaryen=${BINARYEN}`])) return;
  throw new Failure(
    `Lifelab needs Rust ${least} or later with the wasm target, and could not install it. Either\n` +
      `  install rustup from https://rustup.rs, then: rustup target add ${wasmTarget}\n` +
      `  or install micromamba, then: micromamba create -p ${join(cache, "conda")} -c conda-forge ${packages.join(" ")}`,
  );
}

/** Build scripts need a C compiler to link. On Linux, conda's Rust brings one under another name. */
function provideLinker() {
  if (process.platform !== "linux" || which("cc")) return;
  const machine = process.arch === "arm64" ? "aarch64" : "x86_64";
  const tool = (/** @type {string} */ name) => which(`${machine}-conda-linux-gnu-${name}`);
  if (!tool("cc"))
    throw new Failure("Rust needs a C compiler. This installs one: sudo apt-get install build-essential");
  process.env[`CARGO_TARGET_${machine.toUpperCase()}_UNKNOWN_LINUX_GNU_LINKER`] ??= tool("cc");
  process.env.CC ??= tool("cc");
  process.env.AR ??= tool("ar");
}

/** @param {string} program @param {string[]} source @param {string} folder */
function installWithCargo(program, source, folder) {
  say(`Building ${program} into ${folder}. This happens once.`);
  const command = ["cargo", "install", ...source, "--locked", "--force", "--root", folder];
  // An optimised build takes seven times as long, which the tool would never win back.
  if (
    attempt(command, {
      env: { ...process.env, CARGO_PROFILE_RELEASE_OPT_LEVEL: "0", CARGO_PROFILE_RELEASE_LTO: "off" },
    })
  )
    return;
  throw new Failure(
    `Could not install ${program}. This would: ${command.join(" ")}\n` +
      "If the linker is missing on macOS: xcode-select --install",
  );
}

function provideTrunk() {
  const folder = join(cache, `trunk-${TRUNK}`);
  putFirstOnPath(join(folder, "bin"));
  if (hasVersion("trunk", "0.21") || installWithConda("conda", [`trunk=${TRUNK}`])) return;
  installWithCargo("trunk", ["trunk", "--version", TRUNK], folder);
}

function provideWasmOpt() {
  const folder = join(cache, `binaryen-${BINARYEN}`);
  putFirstOnPath(join(folder, "node_modules", ".bin"));
  if (hasVersion("wasm-opt", BINARYEN) || installWithConda("conda", [`binaryen=${BINARYEN}`])) return;
  say(`Installing wasm-opt into ${folder}`);
  const command = ["npm", "install", "--prefix", folder, `binaryen@${BINARYEN}`];
  if (!attempt(command)) throw new Failure(`Could not install wasm-opt. This would: ${command.join(" ")}`);
}

/** The commands and the crate must be exactly one version. @param {string} program @param {string[]} [source] */
function provideWasmBindgen(program, source) {
  const version = versionIn("Cargo.lock", /^name = "wasm-bindgen"\r?\nversion = "(.+)"/m);
  const folder = join(cache, `${program}-${version}`);
  putFirstOnPath(join(folder, "bin"));
  if (output([program, "--version"])?.split(" ")[1] === version) return;
  installWithCargo(program, source ?? ["wasm-bindgen-cli", "--version", version, "--bin", program], folder);
}

/** Installs whatever a wasm build lacks, and puts it on PATH. */
export function provideRust() {
  useConda("conda");
  provideCompiler();
  provideLinker();
  provideTrunk();
  provideWasmOpt();
  provideWasmBindgen("wasm-bindgen", ["--path", join(root, "crates", "bindgen")]);
}

/** Rustfmt and Clippy, which rustup's minimal profile leaves out. */
export function provideRustLinters() {
  if (output(["cargo", "fmt", "--version"]) && output(["cargo", "clippy", "--version"])) return;
  const command = ["rustup", "component", "add", "rustfmt", "clippy"];
  if (!attempt(command)) throw new Failure(`Could not install rustfmt and Clippy. This would: ${command.join(" ")}`);
}

/** Only the slow tests need it, and it takes long to build. */
export function provideWasmTestRunner() {
  provideWasmBindgen("wasm-bindgen-test-runner");
}
