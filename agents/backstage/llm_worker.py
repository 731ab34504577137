"""The built-in worker: it sends its request to a model's endpoint, and prints the answer."""

import json
import os
import sys

from lorelaw.agents.backstage.processes import Worker, python_module
from lorelaw.agents.host.llm_client import Endpoint, Message, Model, as_json


def model_worker(endpoint: Endpoint) -> Worker:
    """The worker's command.

    It inherits the API key from the environment, because a command is stored and other users can see it.
    """
    settings = (endpoint.url, endpoint.model, str(endpoint.timeout), str(endpoint.max_tokens))
    return Worker((*python_module(__name__), *settings), endpoint.timeout)


def _main(url: str, name: str, timeout: str, max_tokens: str) -> None:
    request = json.load(sys.stdin.buffer)
    model = Model(Endpoint(url, name, os.environ.get("LORELAW_API_KEY"), float(timeout), int(max_tokens)))
    messages = [
        Message(role="system", content=request["instructions"]),
        Message(role="user", content=as_json(request["material"])),
    ]
    sys.stdout.buffer.write(model.complete(messages, request["schema"]).encode())


if __name__ == "__main__":
    _main(*sys.argv[1:])
