"""Searches the `machine` vocabulary for the kit that suits a lesson."""
