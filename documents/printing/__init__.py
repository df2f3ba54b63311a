"""A translated menu for the table: set as a page, or written onto its photo."""
