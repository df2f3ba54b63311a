"""Menus whose text flows: saved web pages and Word files."""
