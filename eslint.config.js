import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { files: ["bench/**", "tests/**", "web/tools/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
