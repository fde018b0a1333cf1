"""A GitHub App: its key, its installations and their tokens."""

import re
from datetime import timedelta
from functools import cache
from itertools import count

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

_ids = count(1)


@cache
def private_key(which=0):
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def pem(key):
    """In PKCS#1, as GitHub gives it."""
    form = serialization.PrivateFormat.TraditionalOpenSSL
    return key.private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption())


class AppDouble:
    id = "4711"

    def __init__(self, clock):
        self._clock = clock
        self.installations = {}  # the id of each owner's
        self.tokens = {}  # each with its owner, and when it expires

    def install(self, owner):
        self.installations[owner] = next(_ids)

    def uninstall(self, owner):
        del self.installations[owner]
        self.tokens = {token: about for token, about in self.tokens.items() if about[0] != owner}

    def owner_of(self, token):
        """None unless it is an installation's token that is still good."""
        owner, expires_at = self.tokens.get(token, (None, self._clock.now()))
        return owner if self._clock.now() < expires_at else None

    def has_signed(self, token):
        unchecked = {"verify_exp": False, "verify_iat": False}  # since they go by the real clock
        try:
            claims = jwt.decode(token, private_key().public_key(), ["RS256"], unchecked, issuer=self.id)
        except jwt.PyJWTError:
            return False
        now = self._clock.now().timestamp()
        return claims["iat"] <= now < claims["exp"] <= now + 600

    def listed(self):
        return [
            {"id": number, "account": {"login": owner.title()}}
            for owner, number in self.installations.items()
        ]

    def new_token(self, path):
        number = int(re.fullmatch(r"/app/installations/(\d+)/access_tokens", path)[1])
        if not (owners := [owner for owner, theirs in self.installations.items() if theirs == number]):
            return None
        token, expires_at = f"ghs_{self.id}_made.up-{next(_ids)}", self._clock.now() + timedelta(hours=1)
        self.tokens[token] = owners[0], expires_at
        return {"token": token, "expires_at": f"{expires_at:%Y-%m-%dT%H:%M:%SZ}"}
