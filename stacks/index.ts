// The library's entry: all that `require("shiftyard")` gives.
export * from "../components";
export { program } from "./program";
