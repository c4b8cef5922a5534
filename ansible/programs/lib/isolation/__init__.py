"""The parts of the step that keeps pods from private ports."""
