// Builds the WebAssembly modules, and their JavaScript, into package/wasm.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";

/** What cargo is told for each module. Link-time optimisation is slow, so only the one that all visits wait for has it. */
const MODULES = {
  games: ["--features", "games"],
  tables: ["--features", "tables"],
  rules: ["--features", "rules"],
  dice: ["--", "-Clto=fat"],
};

const FLAGS = [
  // One build of each crate then serves every module.
  "-Cembed-bitcode=yes",
  // The stack is a native thread's size.
  `-Clink-arg=-zstack-size=${8 << 20}`,
  // At `opt-level = "s"`, `#[inline]` still lets large functions be copied, which adds a tenth to the smallest module.
  "-Cllvm-args=-inlinehint-threshold=50",
];

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [crate, built, out] = ["../wasm", "../../../target/web", "../package/wasm"].map(here);
const succeeds = (command, ...args) => spawnSync(command, args, { stdio: "inherit" }).status === 0;

/** Finds the target in this Rust, or adds it with rustup, or takes a Rust that has it from conda-forge. */
function findTarget() {
  const sysroot = execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim();
  if (existsSync(join(sysroot, "lib/rustlib", TARGET))) return;

  const prefix = join(process.env.COLDROLL_TOOLS ?? here("../../../target/tools"), "wasm");
  if (!existsSync(join(prefix, "bin"))) {
    if (succeeds("rustup", "target", "add", TARGET)) return;
    const packages = ["--channel", "conda-forge", "rust=1.96.0", `rust-std-${TARGET}=1.96.0`];
    if (!succeeds("micromamba", "create", "--yes", "--quiet", "--prefix", prefix, ...packages)) {
      throw new Error(`Rust lacks the target ${TARGET}, and neither rustup nor micromamba got it`);
    }
  }
  process.env.PATH = join(prefix, "bin") + delimiter + process.env.PATH;
}

async function cargo(args, env = {}) {
  const child = spawn("cargo", args, { cwd: crate, stdio: "inherit", env: { ...process.env, ...env } });
  const [status] = await once(child, "exit");
  if (status !== 0) throw new Error(`cargo ${args.join(" ")} failed`);
}

async function compile(modules) {
  for (const module of modules) {
    const args = ["rustc", "--release", "--target", TARGET, "--target-dir", built, ...MODULES[module]];
    await cargo(args, { CARGO_ENCODED_RUSTFLAGS: FLAGS.join("\x1f") });
    copyFileSync(join(built, TARGET, "release/coldroll_wasm.wasm"), join(built, `${module}.wasm`));
  }
}

findTarget();
const modules = Object.keys(MODULES);
const bindgen = ["--package", "coldroll-bindgen", "--target-dir", join(built, "bindgen")];
await Promise.all([compile(modules), cargo(["build", "--quiet", ...bindgen])]);

mkdirSync(out, { recursive: true });
const scripts = {};
for (const module of modules) {
  await cargo(["run", "--quiet", ...bindgen, "--", join(built, `${module}.wasm`), built]);
  copyFileSync(join(built, "module_bg.wasm"), join(out, `${module}.wasm`));
  scripts[module] = readFileSync(join(built, "module.js"), "utf8");
}

// The largest module imports all that any other does. Wrapped in a function, its script serves every instance of each.
writeFileSync(
  join(out, "bind.js"),
  `export default function bind(host) {\n${scripts.games}\nreturn wasm_bindgen;\n}\n`,
);
writeFileSync(join(out, "bind.d.ts"), "export default function bind(host: object): unknown;\n");
