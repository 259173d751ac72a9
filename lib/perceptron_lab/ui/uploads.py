"""A visitor's files: let in when there is room, kept while the visit lasts, and no longer."""

import asyncio
import secrets
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Self
from weakref import WeakValueDictionary

import starlette.requests
import streamlit as st
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartParser

from perceptron_lab.ui import internals, memory
from perceptron_lab.ui.memory import Claim, NoRoom

SMALL = 2**16  # bytes; such a file is always let in, however many large ones others hold
TURNED_AWAY = secrets.token_bytes(16)  # what the page gets in place of a file that had no room


@dataclass(frozen=True)
class Tag:
    """Which file is meant. Only the tab that brought the file knows its `id`."""

    id: str
    name: str
    size: int
    checksum: int
    pasted: bool

    @classmethod
    def of(cls, name: str, content: bytes, *, pasted: bool = False) -> Self:
        return cls(secrets.token_hex(16), name, len(content), zlib.crc32(content), pasted)


@dataclass(frozen=True, eq=False)
class Upload:
    """A file, compressed. It is all that a visit must keep: the rest can be worked out again."""

    tag: Tag
    packed: bytes
    need: int  # the bytes that working with it may take

    @property
    def content(self) -> bytes | str:
        content = zlib.decompress(self.packed)
        return content.decode(errors="replace") if self.tag.pasted else content


_uploads: WeakValueDictionary[str, Upload] = WeakValueDictionary()
_packing = Lock()


def keep(tag: Tag, content: bytes, need_of: Callable[[bytes], int]) -> Upload:
    """Or raise NoRoom. Files get half of the space, so that there is room to work on them."""
    if content == TURNED_AWAY:
        raise NoRoom(memory.FULL)
    with _packing, Claim() as claim:
        if len(content) > SMALL:
            for pause in claim.pauses(len(content)):
                time.sleep(pause)
        # With a margin, so that a table which fits now still does once the server has grown a bit.
        if (need := need_of(content)) + len(content) + memory.MARGIN > memory.space():
            raise NoRoom(memory.TOO_LARGE)
        upload = Upload(tag, zlib.compress(content, 1), need)
        held = sum(len(other.packed) for other in (upload, *_uploads.values()))
        if len(content) > SMALL and held > memory.space() - max(need, memory.space() // 2):
            raise NoRoom(memory.FULL)
        _uploads[tag.id] = upload
    return upload


def still_kept(tag: Tag) -> Upload | None:
    """After a reload, the visit before it may still hold the file."""
    return _uploads.get(tag.id)


def uploader(label: str, key: str, on_upload: Callable[[str, bytes], None], megabytes: int) -> None:
    """Hands over a name and its content, and is empty again: Streamlit's own copy would not
    survive a page change, yet would fill memory until the visit ends."""
    # Not in a callback, which is lost if a click overtakes it. The newer run waits at the lock.
    with st.session_state.setdefault("taking a file", Lock()):
        taken = st.session_state.get(f"{key}.taken", 0)
        file = st.session_state.get(f"{key}.{taken}")
        if isinstance(file, internals.UploadedFile):
            forget_after_visit()
            taken = st.session_state[f"{key}.taken"] = taken + 1
            internals.forget_upload(file)
            with file:
                on_upload(file.name, file.getvalue())
    st.file_uploader(label, key=f"{key}.{taken}", max_upload_size=megabytes)


def guard_arrivals() -> None:
    """Streamlit takes in any number of files at once, and `streamlit run` allows no middleware."""
    starlette.requests.MultiPartParser = _Arrival  # type: ignore[attr-defined]


class _Arrival(MultiPartParser):
    """Reads an upload once there is room. If there is none, only its name reaches the page."""

    has_room = True

    async def parse(self) -> FormData:
        size = int(self.headers.get("content-length", st.get_option("server.maxUploadSize") << 20))
        claim, request = Claim(), asyncio.current_task()
        assert request
        request.add_done_callback(lambda _: claim.end())
        try:
            for pause in claim.pauses(2 * size if size > SMALL else 0):  # Streamlit makes a copy
                await asyncio.sleep(pause)
        except NoRoom:
            self.has_room = False
        form = await super().parse()
        for file in form.values():
            if isinstance(file, UploadFile) and not self.has_room:
                await file.write(TURNED_AWAY)
                await file.seek(0)
        return form

    def on_part_data(self, data: bytes, start: int, end: int) -> None:
        if self.has_room:
            super().on_part_data(data, start, end)


def forget_after_visit() -> None:
    """What a visit held would wait for a full collection. On a quiet server, that is never."""
    internals.end_after_visit(memory.collect)
