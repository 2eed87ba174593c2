// Writes types/api.d.ts from the OpenAPI description of the debug binary, for `tsc`.

import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { compile } from "json-schema-to-typescript";

const BINARY = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/emberwake");

if (!existsSync(BINARY)) {
  console.error("The API's types come from the binary: run `cargo build` first.");
  process.exit(1);
}
const description = execFileSync(BINARY, ["openapi"], { encoding: "utf8" });
// The library looks for schemas in `$defs`, and for a tuple's parts in `items`.
const { components } = JSON.parse(
  description.replaceAll("#/components/schemas/", "#/$defs/"),
  (_, part) => (part?.prefixItems ? { ...part, items: part.prefixItems } : part),
);
const types = await compile({ type: "object", $defs: components.schemas }, "Api", {
  // Otherwise a misspelt field would be allowed, as `unknown`.
  additionalProperties: false,
  unreachableDefinitions: true,
  bannerComment: "// Written by `npm run types`.",
});
writeFileSync("types/api.d.ts", types);
