"""What the first visitors see while a server gets ready. It imports nothing that is slow."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from importlib import import_module
from threading import Event, Lock

import streamlit as st

from perceptron_lab.ui.navigation import route
from perceptron_lab.ui.text import fault

LOOK_EVERY = 0.3  # seconds

ready = Event()
_stage = 0.05, "Loading the libraries…"
_starting = Lock()
_preparing: list[Future[str]] = []


def reached(share: float, words: str) -> None:
    global _stage
    _stage = share, words


def wait_until_ready() -> None:
    """The command gets ready before it listens. Under `streamlit run`, the first visit must."""
    if ready.is_set():
        return
    st.title(f"Perceptron Lab: {route().title}", anchor=False)
    st.markdown("The server has just started, and is getting ready. This happens only once.")
    bar = st.progress(*_stage)
    with _starting:
        if not _preparing:
            _preparing.append(ThreadPoolExecutor(1).submit(_prepare))
    while not wait(_preparing, LOOK_EVERY).done:
        bar.progress(*_stage)
    if refusal := _preparing[0].result():
        fault(refusal)
        st.stop()
    st.rerun()


def _prepare() -> str:
    """Why the server cannot start, if it cannot."""
    memory = import_module("perceptron_lab.ui.memory")
    try:
        import_module("perceptron_lab.ui.server.startup").prepare()
    except memory.BadBudget as error:
        return str(error)
    return ""
