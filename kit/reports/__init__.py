"""What each command says and plots. Nothing here prints, or works anything out about beads."""
