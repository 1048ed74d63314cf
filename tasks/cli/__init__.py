"""The command line: doit plugins, and the `gamelode` command that uses the same ones."""
