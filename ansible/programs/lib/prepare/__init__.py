"""The parts of the step that prepares a host."""
