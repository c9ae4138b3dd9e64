import js from "@eslint/js";
import globals from "globals";

const asText = "What users write must stay text: build elements with `h`.";

export default [
  js.configs.recommended,
  {
    files: ["web/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: asText })),
      ],
    },
  },
  { files: ["browser-tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
