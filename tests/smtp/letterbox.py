"""An aiosmtpd handler that keeps each letter, decoded, as a JSON file.

Python's own parser reads the mail, so no test depends on our encoder agreeing with itself.
"""

import json
import re
import time
from email import message_from_bytes, policy
from pathlib import Path


class Letterbox:
    def __init__(self, folder):
        self.folder = Path(folder)

    @classmethod
    def from_cli(cls, parser, folder):
        return cls(folder)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("unknown@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        text = message.get_body("plain").get_content()
        letter = {
            "to": ", ".join(envelope.rcpt_tos),
            "subject": message["subject"],
            "headers": {name.lower(): str(value) for name, value in message.items()},
            "text": text,
            "html": message.get_body("html").get_content(),
            "links": re.findall(r"https?://\S+", text),
        }
        # Renamed into place, so that a reader never sees half of it.
        draft = self.folder / f"{time.monotonic_ns():020}.draft"
        draft.write_text(json.dumps(letter))
        draft.rename(draft.with_suffix(".json"))
        return "250 OK"
