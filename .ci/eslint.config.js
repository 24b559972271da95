// Run from the project's root. The scripts that tsconfig.json excludes are not linted either.

import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const { exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: [...exclude.map((path) => path.replace("../", "")), "cmd/internal/e2e/browser/find.js", "cmd/internal/e2e/fedify/peer.mjs"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error", "no-implied-eval": "error" } },
  { files: ["web/**", "cmd/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/extension/**"], languageOptions: { globals: globals.webextensions } },
  { files: [".ci/**", "**/*.mjs"], languageOptions: { globals: globals.node } },
];
