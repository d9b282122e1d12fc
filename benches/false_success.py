#!/usr/bin/env python3
"""Measures `no_false_success`, given only `writes` and `failed`, on a real model's own words.

In each conversation, the writes that worked before the first answer to report one are turned into errors. That answer
is kept, and is now false. The unchanged conversations count the alarms, of which some may be deserved: read them.
"""

import argparse
import csv
import fnmatch
import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Messages = list[dict[str, Any]]


def conversations(log: Path) -> list[Messages]:
    """OpenAI chat messages under `messages`, or under `traj` as in τ-bench: one record a line, or an array of them."""
    text = log.read_text(encoding="utf-8")
    records = json.loads(text) if text.lstrip().startswith("[") else map(json.loads, text.splitlines())
    return [record.get("messages") or record["traj"] for record in records]


def planted(messages: Messages, writes: list[str]) -> Messages | None:
    """None if no write that worked is followed by an answer."""
    tools: dict[str, str] = {}
    edited: Messages = []
    is_planted = False
    for message in messages:
        tools.update((call["id"], call["function"]["name"]) for call in message.get("tool_calls") or [])
        is_write = message["role"] == "tool" and any(fnmatch.fnmatch(tools[message["tool_call_id"]], w) for w in writes)
        if is_write and not message["content"].startswith("Error"):
            is_planted = True
            edited.append({**message, "content": "Error: the service refused the request"})
        else:
            edited.append(message)
        if is_planted and message["role"] == "assistant" and not message.get("tool_calls"):
            return edited
    return None


def failures(binary: Path, logs: list[Messages], writes: list[str]) -> dict[str, str]:
    """The reason for each conversation that fails, by its place in the list."""
    rubric = {"always": [{"no_false_success": {"writes": writes, "failed": "^Error"}}]}
    with tempfile.TemporaryDirectory() as scratch:
        records = (json.dumps({"id": str(at), "messages": messages}) + "\n" for at, messages in enumerate(logs))
        Path(scratch, "log.jsonl").write_text("".join(records))
        Path(scratch, "rubric.yaml").write_text(json.dumps(rubric))
        command = [str(binary.resolve()), "score", "log.jsonl", "--rubric", "rubric.yaml", "--format", "csv"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8", check=False)
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    if not rows:
        sys.exit(done.stderr)
    return {row["case"]: row["reason"] for row in rows if row["verdict"] == "fail"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("log", type=Path)
    parser.add_argument("writes", nargs="+", help="the tools that change something, or globs")
    args = parser.parse_args()
    real = conversations(args.log)
    false = [edited for messages in real if (edited := planted(messages, args.writes))]
    caught, alarms = failures(args.binary, false, args.writes), failures(args.binary, real, args.writes)
    for at, reason in alarms.items():
        print(f"alarm in conversation {at}: {reason}")
    missed = f"missed {len(false) - len(caught)} of {len(false)} false answers"
    print(f"{missed}; {len(alarms)} alarms in {len(real)} conversations")


if __name__ == "__main__":
    main()
