// Node loads this file as it is, with no compiler, so it may hold only JavaScript.
module.exports = require("shiftyard").program;
