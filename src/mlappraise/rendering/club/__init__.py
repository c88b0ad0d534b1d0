"""A journal club's pack, its slides, and the record of its meeting."""
