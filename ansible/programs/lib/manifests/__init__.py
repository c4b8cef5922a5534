"""The parts of the step manifests."""
