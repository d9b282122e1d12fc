"""A scripted chat endpoint on loopback that costs almost nothing: it calls `lookup`, then repeats the result.

A prompt that is a number gets that many calls in one reply.
Given a run's trace, it answers each prompt in that trace as the recorded model did, so that real tools get real calls.

Usage: python scripted_model.py [LATENCY_SECONDS [TRACE]]     Prints its base URL.
"""

import asyncio
import json
import sys
from pathlib import Path
from typing import Any

Message = dict[str, Any]


def recorded_in(trace: Path) -> dict[str, list[Message]]:
    """Each prompt's replies, in order."""
    replies: dict[str, list[Message]] = {}
    under_way: dict[str, list[Message]] = {}
    for line in map(json.loads, trace.read_text(encoding="utf-8").splitlines()[1:]):
        conversation, event = json.dumps(line["of"]), line["event"]
        if "turn" in event:
            under_way[conversation] = replies[event["turn"]["prompt"]] = []
        elif "reply" in event:
            under_way[conversation].append(event["reply"]["echo"])
    return replies


RECORDED = recorded_in(Path(sys.argv[2])) if len(sys.argv) > 2 else {}


def reply_to(messages: list[Message]) -> Message:
    asked = max(at for at, message in enumerate(messages) if message["role"] == "user")
    step = sum(message["role"] == "assistant" for message in messages[asked:])
    if recorded := RECORDED.get(messages[asked]["content"], [])[step:]:
        return recorded[0]
    last = messages[-1]
    if last["role"] == "tool":
        return {"role": "assistant", "content": f"Here it is: {last['content']}"}
    function = {"name": "lookup", "arguments": json.dumps({"query": last["content"]})}
    count = int(last["content"]) if last["content"].isdecimal() else 1
    calls = [{"id": str(number), "type": "function", "function": function} for number in range(1, count + 1)]
    return {"role": "assistant", "content": None, "tool_calls": calls}


async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, latency: float) -> None:
    try:
        while True:
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            request = json.loads(await reader.readexactly(int(head.split(b"content-length:")[1].split()[0])))
            await asyncio.sleep(latency)
            choice = {"message": reply_to(request["messages"]), "finish_reason": "stop"}
            body = json.dumps({"model": "scripted", "choices": [choice]}).encode()
            writer.write(b"HTTP/1.1 200 OK\r\ncontent-length: %d\r\n\r\n%s" % (len(body), body))
    except (asyncio.IncompleteReadError, ConnectionError):
        writer.close()


async def main() -> None:
    latency = float(sys.argv[1]) if len(sys.argv) > 1 else 0.0
    server = await asyncio.start_server(lambda r, w: serve(r, w, latency), "127.0.0.1", 0, backlog=2048)
    print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1", flush=True)
    await server.serve_forever()


asyncio.run(main())
