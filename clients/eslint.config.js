import js from "@eslint/js";
import { readdirSync } from "node:fs";
import { URL } from "node:url";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

// The folders of web/src. Each may import only from those before it.
const LAYERS = ["device", "words", "state", "ui"];
const SCREENS = [
  "players",
  "you",
  "welcome",
  "new-match",
  "home",
  "table",
  "replay",
  "picture",
  "show",
  "tournaments",
  "tournament",
  "series",
  "manage",
];
const FOLDERS = [...LAYERS, ...SCREENS];

for (const screen of readdirSync(new URL("web/src/screens", import.meta.url))) {
  if (!SCREENS.includes(screen)) throw new Error(`Give screens/${screen} its place in SCREENS.`);
}

const oneWay = FOLDERS.map((folder, at) => {
  const later = [...FOLDERS.slice(at + 1), "screens", "App"].join("|");
  const regex = `^(\\.\\./)+(${later})(/|$)`;
  const message = "Folders import one way, in the order that eslint.config.js gives.";
  return {
    files: [`web/src/{,screens/}${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
  };
});

export default defineConfig(
  { ignores: ["**/dist/", "sdk/src/schema.ts"] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ["*/src/**/*.{ts,tsx}", "web/worker/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-misused-promises": ["error", { checksVoidReturn: false }],
    },
  },
  {
    // A state that the service gains must not fall through to another's words.
    files: ["web/src/**/*.{ts,tsx}"],
    rules: { "@typescript-eslint/switch-exhaustiveness-check": "error" },
  },
  oneWay,
  {
    // Views only draw. Their reads and commands come from the .ts files beside them.
    files: ["web/src/{screens,ui}/**/*.tsx"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "ImportSpecifier[imported.name=/^(client|send|cache|changed|useRead|usePages|watchRead|ask|confirm)$/]",
          message: "A view only draws. Move this to the folder's ctrl.",
        },
      ],
    },
  },
);
