"""Checks recordings of --explore. Each replay's steps must end in the compiler's result, and that
result must agree with the definition, worked out here the slow way."""

import json
import re
import sys
from collections import defaultdict


def of_kind(replay, kind):
    return [event for event in replay["events"] if event["kind"] == kind]


class Snapshot:
    def __init__(self, function, index):
        blocks = [function["blocks"][block] for block in function["snapshots"][index]["blocks"]]
        self.successors = {block["id"]: block["successors"] for block in blocks}
        self.predecessors = {block["id"]: block["predecessors"] for block in blocks}
        self.code = {block["id"]: [function["instructions"][line] for line in block["instructions"]]
                     for block in blocks}
        self.values = {line["id"]: line for lines in self.code.values() for line in lines}

    def reached(self, starts, edges, avoided):
        seen, pending = set(starts), list(starts)
        while pending:
            fresh = set(edges[pending.pop()]) - seen - avoided
            seen |= fresh
            pending += fresh
        return seen

    def dominated(self):
        """A block dominates what the entry cannot reach without it."""
        return {block: set(self.code) - self.reached({0} - {block}, self.successors, {block})
                for block in self.code}

    def frontiers(self):
        return {block: {join for inner in region for join in self.successors[inner]
                        if join == block or join not in region}
                for block, region in self.dominated().items()}


def check_dominators(replay, before, *_):
    stepped = {event["block"]: event["idom"] for event in replay["events"] if "idom" in event}
    assert stepped == dict(of_kind(replay, "dom.result")[0]["idoms"])
    dominated = before.dominated()
    for block in set(before.code) - {0}:
        above = [other for other in dominated if other != block and block in dominated[other]]
        assert stepped[block] == min(above, key=lambda other: len(dominated[other]))
    number = {event["block"]: event["number"] for event in of_kind(replay, "dom.number")}
    for event in of_kind(replay, "dom.semi"):
        assert event["semi"] == min((offer for _, offer in event["candidates"]), key=number.get)


def check_frontiers(replay, before, *_):
    stepped = defaultdict(set)
    for event in of_kind(replay, "frontier.add"):
        stepped[event["runner"]].add(event["join"])
    result = of_kind(replay, "frontier.result")[0]["frontiers"]
    assert stepped == {block: set(joins) for block, joins in result}
    assert stepped == {block: joins for block, joins in before.frontiers().items() if joins}


def check_phis(replay, before, after, placement):
    frontiers = before.frontiers()
    found = defaultdict(set)
    for event in replay["events"]:
        if event.get("outcome") == "live" or event["kind"] in ("phi.placed", "phi.pruned"):
            found[event["kind"], event["slot"]].add(event["block"])
    results = {event["slot"]: set(event["blocks"]) for event in of_kind(replay, "live.result")}
    for variable in of_kind(replay, "phi.variable"):
        slot, exposed = variable["slot"], set(variable["exposed"])
        live = before.reached(exposed, before.predecessors, set(variable["defining"]))
        assert live == results[slot] == exposed | found["live.edge", slot]
        starts = set().union(*(frontiers[block] for block in variable["defining"]))
        minimal = before.reached(starts, frontiers, set())
        wanted = {"minimal": minimal, "semi-pruned": minimal if exposed else set(),
                  "pruned": minimal & live}[placement]
        assert found["phi.placed", slot] == wanted
        assert found["phi.pruned", slot] == minimal - wanted
    phis = of_kind(replay, "phi.result")[0]["phis"]
    assert phis == [[event["slot"], event["block"], event["phi"]]
                    for event in of_kind(replay, "phi.placed")]
    assert {phi for _, _, phi in phis} == set(after.values) - set(before.values)


def check_rename(replay, _, after, __):
    stacks, operands = defaultdict(lambda: ["undef"]), {}
    for event in replay["events"]:
        kind, stack = event["kind"], stacks[event.get("slot")]
        if kind == "rename.define":
            stack.append(event["text"])
        elif kind == "rename.pop":
            stack.pop()
        elif kind == "rename.use":
            assert event["text"] == stack[-1] and event["instruction"] not in after.values
        elif kind == "rename.operand":
            operands[event["phi"], event["block"]] = stack[-1]
    result = of_kind(replay, "rename.result")[0]["operands"]
    assert operands == {(phi, block): text for phi, block, text in result}


def check_sccp(replay, _, after, __):
    lattice = {event["value"]: event["constant"] for event in of_kind(replay, "sccp.lower")}
    result = of_kind(replay, "sccp.result")[0]
    assert lattice == dict(result["constants"]) | dict.fromkeys(result["varying"])
    targets = {block for event in of_kind(replay, "sccp.edges") for block in event["targets"]}
    assert targets | {0} == set(result["reached"]) >= set(after.code)
    assert not set(dict(result["constants"])) & set(after.values)


CHECKS = {"dominators": check_dominators, "frontiers": check_frontiers, "phis": check_phis,
          "rename": check_rename, "sccp": check_sccp}


def check_stages(function):
    snapshots = [Snapshot(function, stage["snapshot"]) for stage in function["stages"]]
    for stage, old, new in zip(function["stages"][1:], snapshots, snapshots[1:]):
        assert stage["name"]
        assert all(set(line["operands"]) <= new.values.keys() for line in new.values.values())
        was = {line["key"]: line for line in old.values.values()}
        for line in new.values.values():
            if stage["name"] == "renumber":
                assert line["opcode"] == was[line["key"]]["opcode"]
            elif line["key"] in was:
                assert line["id"] == was[line["key"]]["id"]
    offset = 0
    for line in function["assembly"] or []:
        assert line["offset"] == offset
        assert "value" not in line or line["value"] in snapshots[-1].values
        offset += len(line["bytes"].split())


def check_syntax(function, files):
    lines = [file["text"].encode().split(b"\n") for file in files]
    for kind, text, (file, line, column), name, macro in function["tokens"]:
        assert kind != "identifier" or function["names"][str(name)] == text
        if macro is None and re.fullmatch(r"\w+", text) and kind != "keyword":
            written = lines[file][line - 1][column - 1:]
            assert written.startswith((text.encode(), b"__")), (text, written)
    assert function["tokens"][0][2] == function["first"]
    assert function["tokens"][-1][2] == function["last"]
    seen = set()
    for node in function["nodes"]:
        assert set(node["children"]) <= seen
        assert "type" not in node or str(node["type"]) in function["types"]
        seen.add(node["id"])
    assert function["nodes"][-1]["kind"] == "FunctionDefinition"


def check(recording):
    """Returns the algorithms that were replayed."""
    replayed = set()
    for function in recording["functions"]:
        check_syntax(function, recording["files"])
        check_stages(function)
        assert not any("{" in remark["text"] for remark in function["remarks"])
        for replay in function["replays"]:
            if replay["algorithm"] in CHECKS and not replay["omitted"]:
                before, after = (Snapshot(function, replay[end]) for end in ("before", "after"))
                CHECKS[replay["algorithm"]](replay, before, after, recording["placement"])
                replayed.add(replay["algorithm"])
    return replayed


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as source:
        print(*sorted(check(json.load(source))))
