import base64
import json
import struct
import zlib
from pathlib import Path

from lorelaw.agents.cards.conversion import convert

KEEPER = {
    "name": "Oda Marsh",
    "description": "{{char}} keeps the lighthouse. At 12 she left home, and she has a 6-year-old son.",
    "personality": "Dry, patient.",
    "scenario": "{{user}} has been wrecked on <BOT>'s rock.",
    "first_mes": '"Drink this, {{User}}," says {{char}}.',
    "mes_example": "<START>\n<USER>: Thanks.\n{{char}}: Hm.",
}


def v2(**fields):
    return {"spec": "chara_card_v2", "spec_version": "2.0", "data": KEEPER | fields}


def written(document, name="card.json"):
    Path(name).write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
    return name


def world_of(document, ages=(40,)):
    return convert([written(document)], ages).world


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def text_chunk(document, keyword=b"chara", kind=b"tEXt"):
    text = base64.b64encode(json.dumps(document).encode())
    body = {b"tEXt": text, b"zTXt": b"\0" + zlib.compress(text), b"iTXt": b"\1\0\0\0" + zlib.compress(text)}[kind]
    return chunk(kind, keyword + b"\0" + body)


def png(before=b"", after=b""):
    """A picture of one pixel, with chunks before and after its image data."""
    header, pixel = struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0), zlib.compress(b"\0\0")
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + before + chunk(b"IDAT", pixel) + after + chunk(b"IEND", b"")
