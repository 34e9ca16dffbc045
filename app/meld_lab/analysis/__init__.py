"""From stored games to tables, statistics and charts."""
