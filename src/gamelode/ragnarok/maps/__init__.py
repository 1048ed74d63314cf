"""Maps: from GAT, GND, RSW and RSM files to masks, a manifest, a glTF scene and a preview."""
