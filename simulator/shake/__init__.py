"""The shake itself: beads in a tray, as rigid bodies and as a cheap model fitted to them."""
