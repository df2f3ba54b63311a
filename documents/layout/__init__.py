"""Positioned text in, sections and dishes out. Photos and PDFs share this step."""
