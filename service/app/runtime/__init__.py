"""What a serving process needs beside the games: its clock, metrics and health."""
