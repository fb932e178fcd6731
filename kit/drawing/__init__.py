"""Pictures are made once, as a Scene, and then put on paper (PDF), pixels (PNG) or a page (SVG)."""
