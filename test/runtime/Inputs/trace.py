"""Checks the trace of profile.cu against Chrome's format and against what the program did."""

import json
import sys
from pathlib import Path

events = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["traceEvents"]
FIELDS = {"M": {"args"}, "X": {"ts", "dur"}, "i": {"ts"}, "b": {"ts", "id"}, "e": {"ts", "id"}}
for event in events:
    assert FIELDS[event["ph"]] | {"name", "pid"} <= event.keys(), event
    assert event.get("ts", 0) >= 0, event
    assert event.get("dur", 0) >= 0, event


def named(name):
    return [event for event in events if event["name"] == name]


def end(event):
    return event["ts"] + event["dur"]


# Spans of one track must nest.
spans = [event for event in events if event["ph"] == "X"]
for one in spans:
    for other in spans:
        crosses = one["ts"] < other["ts"] < end(one) - 0.01 < end(other) - 0.02
        assert not (one["tid"] == other["tid"] and crosses), (one, other)

tracks = {event["tid"]: event["args"]["name"] for event in named("thread_name")}
(outer,) = named('say "héllo"\\\n')
kernels, launches = named("void fill<7>(float*)"), [it for it in spans if "aunch" in it["name"]]
assert len(kernels) == len(launches) == 3
for kernel, launch in zip(kernels, launches, strict=True):
    assert tracks[kernel["tid"]] == 'side "stream"'
    assert launch["tid"] == outer["tid"]
    assert outer["ts"] <= launch["ts"] <= kernel["ts"] <= end(kernel) <= end(outer)
assert named("fill 8 bytes")[0]["ts"] >= end(kernels[2]) - 0.01
assert any(event.get("cat") == "compilation" for event in events)
assert [event["ph"] for event in named("wide ü")] == ["b", "e"]
assert named("solver: step")[0]["tid"] != outer["tid"]
assert named("bad \ufffd byte")[0]["ph"] == "i"
