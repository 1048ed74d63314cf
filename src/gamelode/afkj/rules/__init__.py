"""Which rows make a skill slot, boss, skin, item or event, for the feed, the wiki and the patch notes."""
