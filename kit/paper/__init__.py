"""The printed kit. Its sentences are in templates/wording/."""
