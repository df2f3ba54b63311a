"""The web workbench: a JSON API over the pipeline, and the pages that use it."""
