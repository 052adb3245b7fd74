"""Rewrites a script so that it ends by printing its trace to stderr. See programs/trace.rs.

It is called as: tracer.py SCRIPT
"""

from __future__ import annotations

import ast
import sys

# It is put before the script's own statements. LINES holds those of each function.
RUNTIME: str = """
def _judge_start(lines):
    import atexit, os
    from builtins import bytes, enumerate, int, len, map, ord, str, type, zip
    runs, latest, compared = {}, {}, {}

    def ran(line):
        runs[line] = runs.get(line, 0) + 1

    def seen(place, step, value):
        left, right = latest.get(place), value
        latest[place] = value
        if not step or type(left) is not type(right):
            return value
        if type(left) in (str, bytes):
            common = len(os.path.commonprefix([left[:16], right[:16]]))
            step += common
            left, right = (ord(it[common : common + 1] or "\\0") for it in (left, right))
        if type(left) is int and -(2**63) < left < 2**63 and -(2**63) < right < 2**63:
            record = compared.setdefault(place + step, [0, 0])
            record[0] += 1
            record[1] += left == right
            if left != right:
                record[2:] = record[2:4] + record[4:][-2:] + [left, right]
        return value

    def report():
        text = ["", "#trace"] + ["b %d %d" % it for it in runs.items()]
        text += [" ".join(map(str, ["c", place, *it])) for place, it in compared.items()]
        for own in lines:
            if not runs.keys().isdisjoint(own):
                text += ["u %d" % line for line in own if line not in runs]
        os.write(2, "\\n".join(text).encode())
        os._exit(0)

    atexit.register(report)
    return ran, seen

_judge_ran, _judge_seen = _judge_start(LINES)
"""
# A comparison has a place for each of its operators, and for each letter of a common prefix.
PLACES_A_COMPARISON: int = 64
DECLARATIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def call(name: str, *arguments: int | ast.expr) -> ast.expr:
    values = [ast.Constant(it) if isinstance(it, int) else it for it in arguments]
    return ast.Call(ast.Name(name, ast.Load()), values, [])


class Tracer(ast.NodeTransformer):
    def __init__(self) -> None:
        self.lines: list[list[int]] = [[]]
        self.own_lines: list[int] = self.lines[0]
        self.comparisons: int = 0

    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        if isinstance(node, DECLARATIONS):
            outer, self.own_lines = self.own_lines, []
            self.lines.append(self.own_lines)
            self.generic_visit(node)
            self.own_lines = outer
            return node
        self.generic_visit(node)
        if isinstance(node, ast.Compare):
            self.comparisons += 1
            place = self.comparisons * PLACES_A_COMPARISON
            operands = enumerate([node.left, *node.comparators])
            node.left, *node.comparators = [call("_judge_seen", place, *it) for it in operands]
        if not isinstance(node, ast.stmt):
            return node
        self.own_lines.append(node.lineno)
        return [ast.Expr(call("_judge_ran", node.lineno)), node]


def is_future(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def main() -> None:
    with open(sys.argv[1], "rb") as source:
        tree = ast.parse(source.read())
    futures = [node for node in tree.body if is_future(node)]
    tree.body = [node for node in tree.body if not is_future(node)]
    tracer = Tracer()
    tracer.visit(tree)
    tree.body[:0] = futures + ast.parse(RUNTIME.replace("LINES", repr(tracer.lines))).body
    with open(sys.argv[1], "w", encoding="utf-8") as script:
        script.write(ast.unparse(ast.fix_missing_locations(tree)))


main()
