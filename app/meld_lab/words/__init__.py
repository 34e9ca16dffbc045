"""What the lab knows about words: the filter, Seeds, Themes, suggestions and near-misses."""
