"""Push to APNs and FCM, through SNS."""

import json
import logging
import os
from dataclasses import asdict
from typing import get_args

from botocore.exceptions import ClientError

from pokerdice.aws.sdk import calling_aws, client
from pokerdice.services.ports.live import Notice, NoticeType, Platform

_TEXTS: dict[NoticeType, str] = {
    "your_turn": "It is your turn.",
    "missed_turn": "You missed a turn. Miss the next one, and you forfeit.",
    "match_over": "Your match is over.",
    "tournament_started": "Your tournament has started.",
}


class Sns:
    @property
    def is_on(self) -> bool:
        return any(map(_application, get_args(Platform)))

    def register(self, platform: Platform, token: str) -> str | None:
        if application := _application(platform):
            with calling_aws(expecting=("InvalidParameter",)):
                endpoint = client("sns").create_platform_endpoint(
                    PlatformApplicationArn=application, Token=token
                )["EndpointArn"]
                # A known token gives its old endpoint, which a failed push may have disabled.
                client("sns").set_endpoint_attributes(
                    EndpointArn=endpoint, Attributes={"Enabled": "true"}
                )
                return str(endpoint)
        return None

    def send(self, endpoint: str, notice: Notice) -> bool:
        text, fields = _TEXTS[notice.type], asdict(notice)
        apple = json.dumps({"aps": {"alert": text, "sound": "default"}, **fields})
        # FCM takes only text as data.
        data = {name: str(value) for name, value in fields.items()}
        google = json.dumps(
            {"fcmV1Message": {"message": {"notification": {"body": text}, "data": data}}}
        )
        message = {
            "default": json.dumps(fields),
            "APNS": apple,
            "APNS_SANDBOX": apple,
            "GCM": google,
        }
        try:
            with calling_aws():
                client("sns").publish(
                    TargetArn=endpoint, MessageStructure="json", Message=json.dumps(message)
                )
        except ClientError as error:
            code = error.response["Error"]["Code"]
            # A deleted endpoint shares its code with a faulty message.
            if code in ("EndpointDisabled", "NotFound") or "No endpoint found" in str(error):
                return False
            # Such as an expired certificate. It is not the token's fault, nor the other devices'.
            logging.getLogger("pokerdice").error("Could not push", extra={"code": code})
        return True

    def forget(self, endpoint: str) -> None:
        with calling_aws(expecting=("NotFound",)):
            client("sns").delete_endpoint(EndpointArn=endpoint)


def _application(platform: Platform) -> str | None:
    return os.environ.get(f"PUSH_{platform.upper()}")
