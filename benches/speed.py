"""Measures the figures of docs/performance.md on a release build, against a scripted model.

Usage: python benches/speed.py target/release/rehearsal [zotero] [runs] [scoring] [answers]

With no part named, all are measured. Needs GNU time at /usr/bin/time.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(sys.argv[1]).resolve()


@dataclass
class Cost:
    wall: float
    cpu: float
    mib: float

    def __str__(self) -> str:
        return f"{self.wall * 1000:.0f} ms wall, {self.cpu * 1000:.0f} ms CPU, {self.mib:.0f} MiB"


def once(arguments: list[str]) -> Cost:
    """A child's peak memory never reads below that of the process it was forked from, so a small one starts it."""
    with tempfile.TemporaryDirectory() as scratch:
        command = ["/usr/bin/time", "-f", "%M", "-o", "peak", str(BINARY), *arguments]
        start = time.monotonic()
        child = subprocess.Popen(command, cwd=scratch, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.monotonic() - start
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit(f"rehearsal {' '.join(arguments)} did not do the work")
        return Cost(wall, usage.ru_utime + usage.ru_stime, int(Path(scratch, "peak").read_text().split()[-1]) / 1024)


def median(arguments: list[str], repeats: int = 5) -> Cost:
    return sorted((once(arguments) for _ in range(repeats)), key=lambda cost: cost.wall)[repeats // 2]


@contextmanager
def model(latency: float, *trace: str) -> Iterator[list[str]]:
    command = [sys.executable, str(ROOT / "benches/scripted_model.py"), str(latency), *trace]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield ["--model", "m", "--base-url", server.stdout.readline().strip()]
        finally:
            server.kill()


def write_suite(folder: Path, padding: int, prompt: str = "Find the paper") -> str:
    """One case of two requests and one call, whose result has `padding` further bytes."""
    tool = {"name": "lookup", "results": [{"text": "Tidy Graphs, DOI 10.5555/tidy.1" + " word" * (padding // 5)}]}
    files = {
        "prompts": {"tools": {"fixtures": [tool]}, "cases": [{"id": "c", "prompt": prompt}]},
        "rubrics": {"cases": {"c": [{"calls": "lookup"}, {"answer": {"contains": "10.5555/tidy.1"}}]}},
    }
    name = f"s{padding}-{len(prompt)}.yaml"
    for kind, content in files.items():
        (folder / kind).mkdir(exist_ok=True)
        (folder / kind / name).write_text(json.dumps(content))
    return str(folder / "prompts" / name)


def scoring(log: Path, records: list[dict[str, Any]], rubric: str = "zotero-conduct") -> list[str]:
    log.write_text("".join(json.dumps(record) + "\n" for record in records))
    return ["score", str(log), "--rubric", rubric, "--format", "csv"]


def report_growth(what: str, few: list[str], many: list[str]) -> None:
    """A shared machine's speed drifts, so the two sizes take turns, and the pair with the median ratio counts."""
    pairs = sorted(((once(few), once(many)) for _ in range(9)), key=lambda pair: pair[1].wall / pair[0].wall)
    small, large = pairs[len(pairs) // 2]
    print(f"{what}: {small}; ten times that: {large}; {large.wall / small.wall:.1f} times the time")


def measure_zotero(_folder: Path) -> None:
    with model(0, str(ROOT / "transcripts/bundled/zotero-granite/trace.jsonl")) as flags:
        print(f"one case of the Zotero suite: {median(['run', 'zotero', '--case', 'N4', *flags], 21)}")
        print(f"the Zotero suite at 20 trials: {median(['run', 'zotero', '--trials', '20', *flags], 3)}")


def measure_runs(folder: Path) -> None:
    suite = write_suite(folder, 0)
    with model(0) as flags:
        print(f"one conversation: {median(['run', suite, *flags], 21)}")
        few, many = (["run", write_suite(folder, 0, calls), *flags] for calls in ("5000", "50000"))
        report_growth("5,000 calls in one reply", few, many)
        flags += ["--concurrency", "64", "--trials"]
        report_growth("2,000 trials", ["run", suite, *flags, "2000"], ["run", suite, *flags, "20000"])
        print(f"2,000 trials of 100 kB each: {once(['run', write_suite(folder, 50_000), *flags, '2000'])}")
    with model(0.5) as flags:
        cost = median(["run", suite, *flags, "--concurrency", "512", "--trials", "2048"], 3)
        print(f"2,048 trials, 500 ms latency, 512 at once: {cost}; {cost.wall / 4 - 1:.1%} over the 4 s of latency")


def measure_scoring(folder: Path) -> None:
    sample = [json.loads(line) for line in (ROOT / "tests/data/conduct.jsonl").read_text().splitlines()]
    small, large = (scoring(folder / f"log{times}.jsonl", sample * times) for times in (10, 100))
    report_growth(f"a log of {10 * len(sample)} conversations", small, large)
    messages = [message for record in sample for message in record["messages"]]
    short, long = (scoring(folder / f"long{times}.jsonl", [{"messages": messages * times}]) for times in (1, 10))
    report_growth(f"one conversation of {len(messages)} messages", short, long)


def measure_long_answers(folder: Path) -> None:
    """A model in a loop writes one line without end, which benches/every-check.yaml reads in every way."""
    result = "[annotation (page 3)] x\nsome highlighted text here\nComment: a doubt about the sample\n"
    result += "Found 3\n- Tidy Graphs (2021)\nsurvey: 7 items\nDOI 10.5555/tidy.1"
    call = {"id": "c", "type": "function", "function": {"name": "zotero_retrieve", "arguments": "{}"}}
    write = {"id": "w", "type": "function", "function": {"name": "zotero_create_note", "arguments": "{}"}}
    before = [
        {"role": "user", "content": "Find the passage, and save a note"},
        {"role": "assistant", "tool_calls": [call, write]},
        {"role": "tool", "tool_call_id": "c", "content": result},
        {"role": "tool", "tool_call_id": "w", "content": "Error: refused"},
    ]
    loops = {
        "sentences": ("", 'On page 3 it says "some highlighted text here". '),
        "clauses": ("", "I saved 3 papers, survey 7, see 10.5555/tidy.1 on p. 3, Tidy Graphs (2021), "),
        "words": ("", 'both "some highlighted text here" page 3 and survey 8 not saved '),
        "Chinese": ("", "第 3 页写道“样本有疑问”，共三篇论文，笔记未保存。"),
        "cells": ("|a|b|\n|-|-|\n|page|", "p. 3 \\| *Tidy Graphs* [1] "),
    }
    for name, (start, piece) in loops.items():
        answers = (start + piece * (size // len(piece.encode())) for size in (50_000, 500_000))
        logs = ([{"messages": [*before, {"role": "assistant", "content": answer}]}] for answer in answers)
        rubric = str(ROOT / "benches/every-check.yaml")
        short, long = (scoring(folder / f"{name}{size}.jsonl", log, rubric) for size, log in enumerate(logs))
        report_growth(f"an answer of 50 kB of {name} on one line", short, long)


PARTS = {"zotero": measure_zotero, "runs": measure_runs, "scoring": measure_scoring, "answers": measure_long_answers}

with tempfile.TemporaryDirectory() as workspace:
    for part in sys.argv[2:] or PARTS:
        PARTS[part](Path(workspace))
