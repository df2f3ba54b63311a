"""Names and codes in running text: recognised, given their target form, and guaranteed."""
