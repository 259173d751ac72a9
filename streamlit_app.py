"""Perceptron Lab. Start it with `streamlit run streamlit_app.py`."""

import streamlit as st

from perceptron_lab.ui.server.updates import follow_updates

follow_updates()

from perceptron_lab.ui.memory import BadBudget  # noqa: E402
from perceptron_lab.ui.navigation import route  # noqa: E402
from perceptron_lab.ui.server.startup import prepare  # noqa: E402
from perceptron_lab.ui.text import fault  # noqa: E402
from perceptron_lab.ui.turns import in_turn  # noqa: E402

try:
    prepare()
except BadBudget as error:  # the command checks it at its start, but `streamlit run` cannot
    fault(str(error))
    st.stop()
with in_turn():
    route().run()
