"""The version of gamelode."""

VERSION = "0.1.0"
