"""Serve the app from wherever the package is installed, ready before the first visitor."""

import gc
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress

import streamlit as st
from starlette.middleware import Middleware
from streamlit import cli_util, net_util
from streamlit.web.server.server_util import get_url

from perceptron_lab.ui.assets import Assets, responses
from perceptron_lab.ui.startup import prepare
from perceptron_lab.ui.updates import SCRIPT

EVERYWHERE = ("0.0.0.0", "::")


def serve(host: str | None, port: int | None) -> None:
    sys.argv = [str(SCRIPT)]  # Streamlit reads the configuration beside this file
    given = {"server.address": host, "server.port": port, "logger.hideWelcomeMessage": True}
    with suppress(KeyboardInterrupt):
        print("Getting ready. The first start compiles the learning loop.", flush=True)
        with ThreadPoolExecutor(1) as pool:
            ready = pool.submit(responses)
            prepare()
        assets = Middleware(Assets, ready.result())
        app = st.App(SCRIPT, lifespan=_running, middleware=[assets])
        app.run(config={name: value for name, value in given.items() if value})


@asynccontextmanager
async def _running(app: st.App) -> AsyncIterator[None]:
    # What is loaded by now stays, so the collector need not stop every visitor to search it.
    gc.collect()
    gc.freeze()
    addresses = addresses_of(st.get_option("server.address"))
    for whom, address in addresses.items():
        print(f"{whom}: {address}", flush=True)
    if not st.get_option("server.headless"):
        cli_util.open_browser(next(iter(addresses.values())))
    yield


def addresses_of(host: str) -> dict[str, str]:
    if host not in EVERYWHERE:
        return {"Perceptron Lab": get_url(f"[{host}]" if ":" in host else host)}
    # This asks the routing table, and sends nothing.
    in_the_room = net_util.get_internal_ip() or "localhost"
    return {"On this computer": get_url("localhost"), "For the room": get_url(in_the_room)}
