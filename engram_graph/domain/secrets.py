"""Spots text that is plainly a live credential, which the service must never hold."""

import re

_FORMATS = {
    "a private key": (
        r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n){1,20}"
        r"(?:[\w-]{1,30}: [^\n]{1,100}\s{1,20}){0,4}[A-Za-z0-9+/]{40}"
    ),
    "an AWS access key": r"A[KS]IA[A-Z2-7]{16}\b",
    "a GitHub token": r"gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{60}",
    "a GitLab token": r"glpat-[\w-]{20}",
    "a Slack token": r"xox[abprs]-\d{8,16}-[A-Za-z0-9-]{16}",
    "a Stripe key": r"[sr]k_live_[A-Za-z0-9]{20}",
    "an OpenAI or Anthropic key": r"sk-(?:proj|svcacct|ant-[a-z]{3,5}\d\d)-[\w-]{32}|sk-[^\W_]{40}",
    "a Google API key": r"AIza[\w-]{35}",
    "a Hugging Face token": r"hf_[A-Za-z]{34}\b",
    "an npm token": r"npm_[A-Za-z0-9]{36}\b",
    "an engram token": r"egm_[\w-]{40}",
}
_KINDS = list(_FORMATS)
_SECRET = re.compile(
    r"(?<![A-Za-z0-9])(?:" + "|".join(f"({pattern})" for pattern in _FORMATS.values()) + ")",
    re.ASCII,
)
# Wider: it takes the whole of a secret, and finds one straight after JSON's `\n` too.
_ANY_SECRET = re.compile(
    rf"{_FORMATS['a private key']}[^-]*|(?:{'|'.join(_FORMATS.values())})[\w-]*", re.ASCII
)

# Documentation shows the shape of a key with filler, and that must stay storable.
_FILLER = re.compile(r"example|([^\W_])\1{11}", re.IGNORECASE)


def describe_secret(text: str) -> str | None:
    """Say where the text holds a credential, without repeating it; None if it holds none."""
    for match in _SECRET.finditer(text):
        kind = _KINDS[(match.lastindex or 1) - 1]
        # Real keys in OpenSSH's format begin with runs of one letter.
        if kind == "a private key" or not _FILLER.search(match[0]):
            line = text.count("\n", 0, match.start()) + 1
            return (
                f"line {line} holds what looks like {kind}. Store a reference to the secret, "
                "such as its name and where it is kept, and never the secret itself."
            )
    return None


def redact_secrets(text: str) -> str:
    """Blank whatever has the shape of a credential, for text that is about to leave the service."""
    return _ANY_SECRET.sub("[hidden]", text)
