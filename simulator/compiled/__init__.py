"""What all compiled code needs: the compiler's settings and cache, and the twin of chance.py."""
