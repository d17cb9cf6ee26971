import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" } },
    {
        // The page's scripts are joined into one, so they share their top-level names. tsc checks those across files.
        files: ["cli/**/*.js"],
        languageOptions: { sourceType: "script", globals: globals.browser },
        rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
    },
    ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
    { files: ["tests/**", ".ci/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
