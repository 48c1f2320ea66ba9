"""The `threshold` and `mp` targets."""
