"""Writers of made-up installs in the games' real formats, for the demo, tests and benchmarks."""
