// Gives the package its types, from every crate's JSON Schemas, and its licences.

import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const crates = new URL("../../", import.meta.url);
const out = new URL("../package/src/schemas/", import.meta.url);
const OPTIONS = { additionalProperties: false, bannerComment: "", format: false, maxItems: 4 };

/** Rewrites the forms of schema that the generator misreads. */
function revise(key, schema) {
  // From a `$ref` with anything beside it, it would make a numbered copy of the type.
  if (typeof schema?.$ref === "string" && !schema.properties) return { $ref: schema.$ref };
  // It knows a tuple only in the older spelling.
  if (Array.isArray(schema?.prefixItems)) return { ...schema, items: schema.prefixItems };
  // It would take a schema that allows any value for one of an object.
  const allowsAny = key !== "properties" && typeof schema?.description === "string" && Object.keys(schema).length === 1;
  return allowsAny ? { ...schema, tsType: "unknown" } : schema;
}

mkdirSync(out, { recursive: true });
for (const crate of readdirSync(crates)) {
  const folder = new URL(`${crate}/schemas/`, crates);
  if (!existsSync(folder)) continue;
  // A save is only ever stored and sent back, and the response has every output in it.
  for (const file of readdirSync(folder).filter((name) => !/-(save|output)\./.test(name))) {
    const schema = JSON.parse(readFileSync(new URL(file, folder), "utf8"), revise);
    const name = file.replace(".schema.json", "");
    writeFileSync(new URL(`${name}.ts`, out), await compile(schema, name, OPTIONS));
  }
}
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(new URL(`../${licence}`, crates), new URL(`../package/${licence}`, import.meta.url));
}
