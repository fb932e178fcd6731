# What `matchbox games` offers a newcomer. Each purpose has a message, games.for.PURPOSE.
lesson: [hexapawn-class, menace-class]
other-lessons: [count-to-21, hex, kalah, mu-torere, hare-and-hounds]
building: [nim-8, hexapawn-reward]
fair: [menace]
