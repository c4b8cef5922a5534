// npm start
import { join } from "node:path";
import { exitWith, launch } from "./launch";
import { CHECKOUT } from "./places";

exitWith(launch("dev", join(CHECKOUT, "Pulumi.dev.yaml"), ["bash", join(__dirname, "tour.sh")]));
