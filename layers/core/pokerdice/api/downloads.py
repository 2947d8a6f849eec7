"""The header that names a downloaded file."""

import re
from urllib.parse import quote


def attachment(title: str, stream_id: str, extension: str) -> dict[str, str]:
    """A browser takes the title's words, and a client that knows only ASCII takes the id."""
    words = quote(" ".join(re.findall(r"\w+", title)) or stream_id)
    plain, encoded = f"{stream_id}.{extension}", f"UTF-8''{words}.{extension}"
    return {"Content-Disposition": f'attachment; filename="{plain}"; filename*={encoded}'}
