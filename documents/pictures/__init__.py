"""Menus whose text has a place on a page: photos, scans and PDFs."""
