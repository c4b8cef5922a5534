// Jest's own reporter is silent until a file ends, which for a lab test is many minutes.
module.exports = class Progress {
  onTestCaseResult(_, { status, fullName, duration, failureMessages }) {
    process.stderr.write(`${status} (${Math.round(duration / 1000)} s): ${fullName}\n`);
    for (const message of failureMessages) process.stderr.write(`${message}\n`);
  }
};
