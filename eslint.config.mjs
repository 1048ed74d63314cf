// The site's scripts are classic scripts in one global scope, so that the site also opens from a folder.
import { readdirSync, readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const STATIC = "src/gamelode/site/pages/static";
const TOP_LEVEL_NAME = /^(?:const|let|class|(?:async )?function\*?) ([\w$]+)/gm;

const folder = new URL(`${STATIC}/`, import.meta.url);
const sharedNames = readdirSync(folder)
  .filter((name) => name.endsWith(".js"))
  .flatMap((name) => [...readFileSync(new URL(name, folder), "utf8").matchAll(TOP_LEVEL_NAME)])
  .map(([declaration, name]) => [name, declaration.startsWith("let ") ? "writable" : "readonly"]);

export default [
  js.configs.recommended,
  {
    files: [`${STATIC}/*.js`, "tests/site/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, ...Object.fromEntries(sharedNames), THREE: "readonly" },
    },
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local", ignoreRestSiblings: true }],
    },
  },
];
