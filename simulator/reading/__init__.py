"""Reading the files that users write, as they really save them."""
