"""The card inside a PNG file. Only chunk headers and the card's own chunk are read: no pixel is decoded."""

import base64
import io
import struct

from PIL import PngImagePlugin

from lorelaw.contracts.errors import LorelawError

SIGNATURE = b"\x89PNG\r\n\x1a\n"
MOST_CHUNKS = 100_000

_KEYWORDS = (b"ccv3", b"chara")
"""In order of preference."""
_TEXT_CHUNKS = (b"tEXt", b"zTXt", b"iTXt")
_CHECKSUM_BYTES = 4
_EXPORT_AGAIN = "Download or export the card again, or use its JSON form."


def embedded_card(data: bytes, name: str) -> bytes:
    """The JSON in the file's `ccv3` chunk, or else in its `chara` chunk."""
    file = io.BytesIO(data)
    stream = PngImagePlugin.PngStream(file)
    try:
        chunks = _card_chunks(stream, file, name)
        if not (keyword := next((it for it in _KEYWORDS if it in chunks), None)):
            hint = "Sites and chat programs often strip it from a picture. Use the original file, or its JSON form."
            raise LorelawError("INVALID_INPUT", f"{name} is a picture with no card in it.", hint=hint)
        kind, start, length = chunks[keyword]
        file.seek(start)
        stream.crc(kind, stream.call(kind, start, length))
    except (SyntaxError, OSError, struct.error):
        raise LorelawError("INVALID_INPUT", f"{name} is damaged or cut short.", hint=_EXPORT_AGAIN) from None
    except ValueError:
        message = f"The compressed card in {name} is larger than {PngImagePlugin.MAX_TEXT_CHUNK // 2**20} MiB."
        raise LorelawError("LIMIT_EXCEEDED", message, hint="Use its JSON form.") from None
    return _decoded(next(iter(stream.im_text.values()), ""), f"The `{keyword.decode()}` chunk of {name}")


def _card_chunks(stream: PngImagePlugin.PngStream, file: io.BytesIO, name: str) -> dict[bytes, tuple[bytes, int, int]]:
    """The type, start and length of the first text chunk with each keyword, before the image data or after it."""
    found: dict[bytes, tuple[bytes, int, int]] = {}
    file.seek(len(SIGNATURE))
    for _ in range(MOST_CHUNKS):
        kind, start, length = stream.read()
        if kind == b"IEND":
            return found
        if kind in _TEXT_CHUNKS:
            found.setdefault(file.read(min(length, 80)).partition(b"\0")[0].lower(), (kind, start, length))
        file.seek(start + length + _CHECKSUM_BYTES)
    raise LorelawError("LIMIT_EXCEEDED", f"{name} has more than {MOST_CHUNKS:,} chunks.", hint=_EXPORT_AGAIN)


def _decoded(text: str, subject: str) -> bytes:
    """The specifications ask for base64. Some editors wrap it, leave out its padding, or write the JSON itself."""
    if text.lstrip().startswith("{"):
        return text.encode("utf-8" if isinstance(text, PngImagePlugin.iTXt) else "latin-1")
    letters = "".join(text.split()).rstrip("=")
    try:
        if decoded := base64.b64decode(letters + "=" * (-len(letters) % 4), altchars=b"-_", validate=True):
            return decoded
    except ValueError:
        pass
    raise LorelawError("INVALID_INPUT", f"{subject} is damaged: it is not base64.", hint=_EXPORT_AGAIN)
