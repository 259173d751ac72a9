"""Serve the app from wherever the package is installed, ready before the first visitor."""

import gc
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress

import streamlit as st
from starlette.middleware import Middleware

from perceptron_lab.ui import internals, memory
from perceptron_lab.ui.server.assets import Assets, responses
from perceptron_lab.ui.server.startup import prepare
from perceptron_lab.ui.server.updates import SCRIPT

EVERYWHERE = ("0.0.0.0", "::")


def serve(host: str | None, port: int | None) -> None:
    try:
        memory.budget()
    except memory.BadBudget as error:
        sys.exit(f"perceptron-lab: {error}")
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
        internals.open_browser(next(iter(addresses.values())))
    yield


def addresses_of(host: str) -> dict[str, str]:
    if host not in EVERYWHERE:
        return {"Perceptron Lab": internals.address_of(f"[{host}]" if ":" in host else host)}
    in_the_room = internals.room_address() or "localhost"
    return {
        "On this computer": internals.address_of("localhost"),
        "For the room": internals.address_of(in_the_room),
    }
