"""Pictures by id, in the folder that a server's website serves."""
