"""Everything that can take a turn, behind one interface: opponents, searches and learners."""
