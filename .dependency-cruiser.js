// `npm run lint` refuses import circles. ESLint keeps the direction between the layers.
module.exports = {
  forbidden: [{ name: "no-circular", severity: "error", from: {}, to: { circular: true } }],
  options: {
    // Imports of types count too.
    tsPreCompilationDeps: true,
    includeOnly: "^(components|io|model|scripts|stacks)/",
  },
};
