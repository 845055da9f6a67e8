"""What is the same for every game: seats, rounds, clocks, undo and who may see what. All pure."""
