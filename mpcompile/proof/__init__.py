"""Deciding whether two descriptions agree."""
