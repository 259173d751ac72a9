"""Lines and points: whether a line separates two classes, and what lies on each side."""
