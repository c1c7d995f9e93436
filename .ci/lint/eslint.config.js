import js from "@eslint/js";
import globals from "globals";

export default [{ ignores: ["web/static/lib"] }, js.configs.recommended, { languageOptions: { globals: globals.browser } }];
