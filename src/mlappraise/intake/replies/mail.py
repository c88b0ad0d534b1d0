"""The texts within a saved email."""

import re
from contextlib import suppress
from email import message_from_bytes

from mlappraise.base.errors import InputError
from mlappraise.base.files import decode
from mlappraise.intake.typography import unescaped


def texts_in_mail(raw: bytes) -> list[str]:
    """Its bodies and its attached text files, in any transfer encoding. HTML loses its tags."""
    texts = []
    try:
        parts = [part for part in message_from_bytes(raw).walk() if not part.is_multipart()]
    except RecursionError:
        raise InputError("This email's parts lie too deep within one another.") from None
    for part in parts:
        # With a space after its name, the library would leave the part encoded.
        if encoding := part["Content-Transfer-Encoding"]:
            part.replace_header("Content-Transfer-Encoding", str(encoding).strip())
        # Some mail programs label an attached text file as an application's.
        may_be_text = part.get_content_maintype() in ("text", "application")
        if may_be_text and isinstance(payload := part.get_payload(decode=True), bytes):
            # A code is ASCII, so the part's own character set does not matter.
            text = payload.decode("latin-1")
            with suppress(InputError):
                text = decode(payload)
            is_html = part.get_content_subtype() == "html"
            texts.append(unescaped(re.sub(r"<[^<>]*>", " ", text)) if is_html else text)
    return texts
