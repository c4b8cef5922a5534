"""What the programs for 3.11 share."""
