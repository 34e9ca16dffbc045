"""What reports are made of: statistics, evidence, and the charts that draw them."""
