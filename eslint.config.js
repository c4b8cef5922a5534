const js = require("@eslint/js");
const { defineConfig } = require("eslint/config");
const ts = require("typescript-eslint");

const CLOUD_SDKS = { regex: "^@pulumi/(aws|openstack|gcp)", message: "Only components/clouds imports a cloud's SDK." };
const PULUMI = { regex: "^@pulumi/", message: "This layer runs without Pulumi." };

const PLAIN_CODE = [
  {
    selector: "ObjectExpression > SpreadElement > ObjectExpression",
    message: "List these properties in the outer object.",
  },
  {
    selector: "VariableDeclarator[id.type='ArrayPattern'] > ArrayExpression.init:not(:has(> SpreadElement))",
    message: "Write one declaration a line.",
  },
];

/** Imports run one way: index → stacks → components → io → model, and scripts → io → model. */
function layer(files, forbidden, ...more) {
  const upwards = { regex: `(^|/)(${[...forbidden, "lab", "test"].join("|")})(/|$)`, message: "Imports run one way." };
  return { files, rules: { "no-restricted-imports": ["error", { patterns: [upwards, ...more] }] } };
}

module.exports = defineConfig(
  { ignores: ["dist/", "test/golden/"] },
  js.configs.recommended,
  {
    files: ["**/*.js", "index.ts"],
    languageOptions: { sourceType: "commonjs", globals: { process: false, console: false, __dirname: false } },
  },
  {
    files: ["test/**/*.ts", "examples/**/*.ts"],
    extends: [ts.configs.recommended],
    rules: { "@typescript-eslint/no-explicit-any": "off" },
  },
  {
    files: ["**/*.ts"],
    ignores: ["index.ts", "test/**", "examples/**"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["{components,io,model,scripts,stacks}/**/*.ts"],
    rules: { "no-restricted-syntax": ["error", ...PLAIN_CODE] },
  },
  layer(["stacks/**"], ["scripts"], CLOUD_SDKS),
  layer(["components/**"], ["scripts", "stacks"], CLOUD_SDKS),
  layer(["components/clouds/*/**"], ["scripts", "stacks"]),
  layer(["io/**"], ["scripts", "stacks", "components"], PULUMI),
  layer(["model/**"], ["scripts", "stacks", "components", "io"], PULUMI),
  layer(["scripts/**"], ["stacks", "components"], PULUMI),
);
