"""Characters as the game draws them: a look in ids, the outfit of files that it means, and its sprite."""
