// For every script in the repository. Run it from the repository's root, as `scripts/test-browser` does.
import js from "@eslint/js";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  { ignores: ["target/", "**/node_modules/"] },
  js.configs.recommended,
  // tsc finds undefined names, and knows the globals of Node and of a browser.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-eval": "error" } },
  {
    files: ["src/report/html/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Build text nodes." })),
      ],
    },
  },
];
