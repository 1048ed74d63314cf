"""The Unity packs: an index of their objects, and the art and text found through it."""
