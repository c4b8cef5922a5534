module.exports = require("shiftyard").program;
