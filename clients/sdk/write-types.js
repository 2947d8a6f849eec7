// Writes src/schema.ts from the OpenAPI document.
import { readFileSync, writeFileSync } from "node:fs";
import { URL } from "node:url";
import openapiTS, { astToString } from "openapi-typescript";

// The document leaves room for the events and enum values of later releases. The types name only
// today's, so that a `switch` can narrow them.
function withoutRoom(key, node) {
  if (key === "oneOf") return node.filter((each) => !each.$ref?.includes("/Unknown"));
  const [known, any] = node?.anyOf ?? [];
  return known?.enum && any.type === known.type ? known : node;
}

const source = new URL("../../functions/web/openapi.json", import.meta.url);
const document = JSON.parse(readFileSync(source, "utf8"), withoutRoom);
const types = await openapiTS(document, { defaultNonNullable: false });
writeFileSync(new URL("src/schema.ts", import.meta.url), astToString(types));
