"""Records as bytes: JSON in a zlib stream, whose checksum detects damage that the database would not."""

import zlib
from typing import TypeVar

import msgspec

_T = TypeVar("_T")

_COMPRESSED_FROM = 200
_LARGE = 2**15

# These two are part of the storage format.
_START_OF_ENTRY = 2**13
_COMMON_KEYS = (
    b'{"revision":,"turn":,"role":"host","kind":"meta","beside_events":{"events":[{"event":"fired":["rolls":[{"rule":'
    b'"roll":"result":"did":[{"told":[{"what":"value":"to":["everyone"],"receipt":["New to you: ","You learn: "]'
    b'"changes":[{"appeared":"kind":"},{"vanished":"},{"place":"","from":false,"to":true},{"place":"","to":null}]}'
)


class DamageError(Exception):
    """What the database returned is not what was stored."""


def pack(data: bytes, dictionary: bytes = b"") -> bytes:
    """`data` compressed. Whatever it shares with the preset `dictionary` takes almost no room."""
    if len(data) > _LARGE:
        packer = zlib.compressobj(1, zdict=dictionary)
    else:
        # Setting up the default 256 KB of tables would take longer than packing a small record does.
        window = 12 if len(data) + len(dictionary) < 2**12 else 15
        level = 6 if dictionary or len(data) > _COMPRESSED_FROM else 0
        packer = zlib.compressobj(level, wbits=window, memLevel=6, zdict=dictionary)
    return packer.compress(data) + packer.flush()


def unpack(packed: object, dictionary: bytes = b"") -> bytes:
    if not isinstance(packed, bytes):
        raise DamageError("a record is missing")
    unpacker = zlib.decompressobj(zdict=dictionary)
    try:
        data = unpacker.decompress(packed)
    except zlib.error as problem:
        raise DamageError("a record fails its checksum") from problem
    if not unpacker.eof:
        raise DamageError("a record is cut short")
    return data


def encode(record: object, dictionary: bytes = b"") -> bytes:
    return pack(msgspec.json.encode(record), dictionary)


def decode(shape: type[_T], packed: object, dictionary: bytes = b"") -> _T:
    try:
        return msgspec.json.decode(unpack(packed, dictionary), type=shape)
    except msgspec.DecodeError as problem:
        raise DamageError("a record has the wrong shape") from problem


def projection_dictionary(packed_entry: object) -> bytes:
    """What a projection is compressed against: the start of its entry, which has the same texts, and the usual keys.

    A damaged entry gives another dictionary, with which the projection fails its checksum.
    """
    try:
        start = (
            zlib.decompressobj().decompress(packed_entry, _START_OF_ENTRY) if isinstance(packed_entry, bytes) else b""
        )
    except zlib.error:
        start = b""
    return start + _COMMON_KEYS
