"""From the English data to titles, wikitext and `import.xml`."""
