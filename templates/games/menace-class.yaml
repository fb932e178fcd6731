# The operator takes a win and resigns when trapped. The class must teach it every block.
extends: menace-mini
name: MENACE for a class
about: Noughts and crosses on one sheet of 15 boxes. The whole class teaches it to block.

machine:
  learns from: class
  # When the human wins with the very next move, the box keeps only the colours that block.
  after a loss: {block: keep}

supplies:
  container: sheet
  colours: bright
