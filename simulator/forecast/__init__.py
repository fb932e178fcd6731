"""Simulated kits: one in readable form, thousands compiled, and the forecast that they give."""
