import "./scenarios/all.js";
import { runScenarios } from "./support/scenario.js";

await runScenarios("firefox");
