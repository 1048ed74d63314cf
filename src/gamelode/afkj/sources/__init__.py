"""The places AFK Journey's files come from: an install, a dump or the CDN."""
