"""The built-in worker: it sends its request to a model's endpoint, and prints the answer."""

import json
import os
import sys

from lorelaw.agents.backstage.processes import Worker, python_module
from lorelaw.agents.host.llm_client import Endpoint, Message, Model, as_json

_FOR_THE_FULL_CONTEXT = 16000


def model_worker(endpoint: Endpoint) -> Worker:
    """The worker's command.

    It inherits the API key from the environment, because a command is stored and other users can see it.
    """
    settings = (endpoint.url, endpoint.model, str(endpoint.timeout), str(endpoint.max_tokens))
    size = endpoint.context_tokens or 0
    return Worker((*python_module(__name__), *settings, str(size)), endpoint.timeout, 0 < size < _FOR_THE_FULL_CONTEXT)


def _main(url: str, name: str, timeout: str, max_tokens: str, size: str = "0") -> None:
    request = json.load(sys.stdin.buffer)
    key = os.environ.get("LORELAW_API_KEY")
    model = Model(Endpoint(url, name, key, float(timeout), int(max_tokens), int(size) or None))
    messages = [
        Message(role="system", content=request["instructions"]),
        Message(role="user", content=as_json(request["material"])),
    ]
    sys.stdout.buffer.write(model.complete(messages, request["schema"]).encode())


if __name__ == "__main__":
    _main(*sys.argv[1:])
