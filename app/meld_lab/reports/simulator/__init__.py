"""What the Simulator page shows."""
