"""AFK Journey's file formats: bytes in, values out."""
