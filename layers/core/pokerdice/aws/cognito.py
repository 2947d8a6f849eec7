"""Guests as Cognito users with no e-mail address."""

import secrets
from typing import Any

from pokerdice.aws.sdk import calling_aws, client
from pokerdice.aws.settings import settings
from pokerdice.ports import Unavailable
from pokerdice.ports.players import Access, Guest

_SIGN_IN_AGAIN = (
    "NotAuthorizedException",
    "PasswordResetRequiredException",
    "UserNotConfirmedException",
    "UserNotFoundException",
)


class Cognito:
    def create_guest(self) -> Guest:
        user = {
            "UserPoolId": settings.user_pool_id,
            "Username": f"guest-{secrets.token_hex()}",
        }
        # Used once: the refresh token is a guest's only key. The tail meets any password policy.
        password = f"{secrets.token_urlsafe()}aA1!"
        with calling_aws(expecting=("UsernameExistsException",)):
            created = client("cognito-idp").admin_create_user(**user, MessageAction="SUPPRESS")
            client("cognito-idp").admin_set_user_password(**user, Password=password, Permanent=True)
            tokens = _sign_in(
                "ADMIN_USER_PASSWORD_AUTH", USERNAME=user["Username"], PASSWORD=password
            )
            attributes = {each["Name"]: each["Value"] for each in created["User"]["Attributes"]}
            return Guest(attributes["sub"], _access(tokens), tokens["RefreshToken"])
        # The name is random, so it was taken by this call's own first try, whose answer was lost.
        raise Unavailable("AdminCreateUser: the answer was lost")

    def refresh(self, refresh_token: str) -> Access | None:
        with calling_aws(expecting=_SIGN_IN_AGAIN):
            return _access(_sign_in("REFRESH_TOKEN_AUTH", REFRESH_TOKEN=refresh_token))
        return None

    def delete(self, username: str) -> None:
        with calling_aws(expecting=("UserNotFoundException",)):
            client("cognito-idp").admin_delete_user(
                UserPoolId=settings.user_pool_id, Username=username
            )


def _sign_in(flow: str, **parameters: str) -> Any:
    return client("cognito-idp").admin_initiate_auth(
        UserPoolId=settings.user_pool_id,
        ClientId=settings.user_pool_client_id,
        AuthFlow=flow,
        AuthParameters=parameters,
    )["AuthenticationResult"]


def _access(tokens: Any) -> Access:
    return Access(tokens["AccessToken"], tokens["ExpiresIn"])
