"""All that the Python code takes from Streamlit without its promise.

Each has no public equivalent. pyproject.toml pins Streamlit to one minor version because of them,
and ruff keeps such imports out of every other file.
"""

import asyncio
from collections.abc import Callable
from contextvars import Context
from functools import cache
from typing import cast

import streamlit as st
from streamlit import cli_util, net_util, runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile as UploadedFile
from streamlit.web.server.server_util import get_url

open_browser = cli_util.open_browser
address_of = get_url
room_address = net_util.get_internal_ip  # it asks the routing table, and sends nothing
this_server = runtime.get_instance


def stay_offline() -> None:
    """Streamlit would ask a web service for this, at the start and for any foreign Origin."""
    net_util.get_external_ip = cache(lambda: None)


def serve_file(content: bytes, kind: str, name: str) -> str:
    """Its address, until the next run. A file can be larger than any message to the browser."""
    return this_server().media_file_mgr.add(content, kind, name, name, is_for_static_download=True)


def forget_upload(file: UploadedFile) -> None:
    """Streamlit would keep its copy until the visit ends."""
    if run := get_script_run_ctx():
        files = cast(MemoryUploadedFileManager, run.uploaded_file_mgr)
        files.remove_file(run.session_id, file.file_id)


def forget_scripts() -> None:
    """Streamlit would keep its compiled scripts until the last visitor leaves."""
    if (run := get_script_run_ctx()) and (scripts := run.pages_manager._script_cache):
        scripts.clear()


def end_after_visit(afterwards: Callable[[], None]) -> None:
    """End this session soon after its browser has gone.

    Left alone, Streamlit drops an old session only when another one ends.
    """
    if "watched" in st.session_state or not (run := get_script_run_ctx()):
        return
    st.session_state["watched"] = True
    server, session, state = this_server(), run.session_id, run.session_state._state
    loop = cast("asyncio.Future[None]", server.stopped).get_loop()
    # Two looks must fit in the time for which Streamlit still knows a session that has gone.
    pause = max(1, st.get_option("server.disconnectedSessionTTL") / 3)

    def look(was_gone: bool) -> None:
        gone = not server.is_active_session(session)
        if gone and was_gone:
            server.close_session(session)
            # Streamlit's main loop still refers to the last session that it served.
            state.clear()
            state._new_widget_state.widget_metadata.clear()  # the controls' callbacks and options
            loop.call_later(1, afterwards)
        else:
            loop.call_later(pause, look, gone)

    loop.call_soon_threadsafe(look, False, context=Context())
