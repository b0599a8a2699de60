import eslint from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  eslint.configs.recommended,
  // The tests run in Node, and parts of them in the page.
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["**/*.ts", "**/*.tsx"],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "max-lines-per-function": ["error", 60],
      // The reader's source must stay text.
      "no-restricted-syntax": [
        "error",
        ":matches(Identifier, JSXIdentifier)[name=/innerHTML|outerHTML|insertAdjacentHTML/i]",
      ],
    },
  },
);
