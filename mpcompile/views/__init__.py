"""Pictures, pages and printed tables."""
