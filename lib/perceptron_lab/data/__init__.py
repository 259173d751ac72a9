"""Rows and their classes: the built-in problems, and the inputs that are made from them."""
