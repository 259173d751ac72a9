"""Pack a message for the browser: JSON, with its arrays as raw bytes behind it.

Writing thousands of numbers as text would cost more than training does. `frontend/wire.js` unpacks.
"""

import json
from typing import Any

import numpy as np

Message = dict[str, Any]

WHOLE_TYPES = [
    (kind, np.iinfo(kind).min, np.iinfo(kind).max)
    for kind in (np.uint8, np.int8, np.int16, np.int32)
]


def pack(message: Message) -> bytes:
    """Packed messages can be joined with +. The browser then gets the entries of all."""
    blobs = bytearray()

    def place(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise TypeError(f"{type(value).__name__} cannot be sent to the browser")
        if value.ndim > 1:
            return list(value)
        if value.dtype.kind not in "biuf":
            return value.tolist()
        small = _smallest(value)
        blobs.extend(bytes(-len(blobs) % 8))  # typed arrays must be aligned
        where = {"$array": small.dtype.type.__name__, "at": len(blobs), "length": len(small)}
        blobs.extend(small.tobytes())
        return where

    text = json.dumps(message, default=place, separators=(",", ":"), allow_nan=False).encode()
    return len(text).to_bytes(4) + len(blobs).to_bytes(4) + text + blobs


def _smallest(array: np.ndarray) -> np.ndarray:
    """The same numbers, exactly, in the fewest bytes."""
    if array.dtype in (np.bool_, np.uint8) or not len(array):
        return array.astype(np.uint8)
    if array.dtype.kind != "f" or (array[-1].is_integer() and (array == np.rint(array)).all()):
        low, high = array.min().item(), array.max().item()
        for kind, least, most in WHOLE_TYPES:
            if least <= low and high <= most:
                return array.astype(kind)
    return array.astype(np.float64)
