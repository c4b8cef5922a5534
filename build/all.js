// npm run build, and npm's `prepare`. npx runs that before each command in a checkout, so a current build must be quick.
const { buildDeclarations } = require("./declarations");
const { buildJavaScript } = require("./javascript");

buildJavaScript();
buildDeclarations();
