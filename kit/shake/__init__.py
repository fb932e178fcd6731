"""What `matchbox shake` shows: its answer in words, its plot and its film of the tray."""
