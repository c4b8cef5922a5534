const shared = {
  transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2022", transform: { useDefineForClassFields: true } } }] },
};

module.exports = {
  projects: [
    { ...shared, displayName: "unit", roots: ["test/unit"] },
    { ...shared, displayName: "lab", roots: ["test/lab"] },
  ],
  testTimeout: 60_000,
};
