"""Makers of the generated parts of the docs."""
