"""The version of gamelode."""

VERSION = "0.2.0"
