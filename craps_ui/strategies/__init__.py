"""What /strategies is made of: its words, its results and its sections."""
