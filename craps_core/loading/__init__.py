"""Loading the dice: what each face does, where the game turns, and the best dice to be had."""
