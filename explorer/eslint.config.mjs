import eslint from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(eslint.configs.recommended, {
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
});
