"""The parts of the step that configures a running cluster."""
