"""Turn a game's packed files into validated data and pictures."""
