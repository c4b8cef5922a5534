#!/usr/bin/env node
require("../build/refresh");
require("../dist/shiftyard.js");
