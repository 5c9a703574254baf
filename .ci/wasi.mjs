// Usage: node wasi.mjs PROGRAM.wasm FOLDER...
// Runs a WASI program that is given these folders, and passes on its exit status.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const [program, ...folders] = process.argv.slice(2);
const wasi = new WASI({
  version: "preview1",
  args: [program, ...folders],
  preopens: Object.fromEntries(folders.map((folder) => [folder, folder])),
  returnOnExit: true,
});
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync(program), imports);
process.exitCode = wasi.start(instance);
