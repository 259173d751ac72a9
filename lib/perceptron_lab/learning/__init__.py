"""How a neuron learns. Start with `loop.py`, and then read `rules.py`."""
