"""Pictures: the loose textures, and the art that the tables give to what the feed publishes."""
