"""A scripted chat endpoint on loopback that costs almost nothing: it calls `lookup`, then repeats the result.

A prompt that is a number gets that many calls in one reply.

Usage: python scripted_model.py [LATENCY_SECONDS]     Prints its base URL.
"""

import asyncio
import json
import sys
from typing import Any

Message = dict[str, Any]


def reply_to(last: Message) -> Message:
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
            choice = {"message": reply_to(request["messages"][-1]), "finish_reason": "stop"}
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
