"""The YAML definition: its schema, and the plain form that the rest of the program uses."""
