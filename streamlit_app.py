"""Perceptron Lab. Start it with `streamlit run streamlit_app.py`."""

from perceptron_lab.ui.server.updates import follow_updates

follow_updates()

from perceptron_lab.ui.navigation import route  # noqa: E402
from perceptron_lab.ui.server.waiting import wait_until_ready  # noqa: E402
from perceptron_lab.ui.turns import in_turn  # noqa: E402

wait_until_ready()
with in_turn():
    route().run()
