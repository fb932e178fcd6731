"""The page that operates, logs and watches kits, and the server that can keep its games.

script/ plays the game and draws the screen, both in play.html and for `matchbox serve`.
"""
