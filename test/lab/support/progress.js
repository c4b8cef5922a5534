// Jest's own reporter is silent until a file ends, which for a lab test is many minutes.
const { basename } = require("node:path");

module.exports = class Progress {
  onTestCaseResult({ path }, { status, fullName, duration, failureMessages }) {
    process.stderr.write(`${status} (${Math.round(duration / 1000)} s): ${basename(path, ".test.ts")}: ${fullName}\n`);
    for (const message of failureMessages) process.stderr.write(`${message}\n`);
  }
};
