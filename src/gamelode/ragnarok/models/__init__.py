"""Single models, as glTF files with their animation, and thumbnails."""
