"""A language that lacks a text shows the Chinese source in its place."""

import re

CHINESE = re.compile("[\u4e00-\u9fff]")
