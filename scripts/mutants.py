"""Lists the mutants of a Python file: copies of it with one small fault each.

Text is left alone, and so are annotations and imports for type checkers.
"""

import ast
import copy
import difflib
from pathlib import Path
from typing import NamedTuple

OPERATORS = {
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
    ast.In: ast.NotIn, ast.NotIn: ast.In,
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Pow: ast.Mult,
    ast.Div: ast.Mult, ast.FloorDiv: ast.Mult, ast.Mod: ast.FloorDiv,
    ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd, ast.BitXor: ast.BitOr,
    ast.LShift: ast.RShift, ast.RShift: ast.LShift,
    ast.And: ast.Or, ast.Or: ast.And,
}  # fmt: skip
FUNCTIONS = {"min": "max", "max": "min", "any": "all", "all": "any"}


class Mutant(NamedTuple):
    """A file in which the bytes from `start` to `end` are replaced."""

    path: Path
    original: bytes
    line: int
    start: int
    end: int
    text: str

    def source(self):
        return self.original[: self.start] + self.text.encode() + self.original[self.end :]

    def diff(self):
        old, new = (source.decode().splitlines() for source in (self.original, self.source()))
        name = self.path.as_posix()
        return "\n".join(difflib.unified_diff(old, new, f"a/{name}", f"b/{name}", n=1, lineterm=""))


def mutants(path, source):
    """Yield the mutants of a file's bytes, always in the same order."""
    starts = [0]
    for line in source.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    for node in code_nodes(ast.parse(source)):
        for old, new in faults(node):
            start = starts[old.lineno - 1] + old.col_offset
            end = starts[old.end_lineno - 1] + old.end_col_offset
            needs_brackets = isinstance(new, ast.expr) and not is_atom(new)
            text = f"({ast.unparse(new)})" if needs_brackets else ast.unparse(new)
            yield Mutant(path, source, old.lineno, start, end, text)


def is_atom(node):
    return isinstance(node, ast.Constant | ast.Name | ast.Call | ast.Attribute)


def code_nodes(node):
    """Walk a tree, but for the parts that only describe types or make text."""
    match node:
        case ast.JoinedStr() | ast.If(test=ast.Name("TYPE_CHECKING")):
            return
        case ast.AnnAssign(annotation=ast.Name("TypeAlias")):
            return
        case ast.BinOp(op=ast.BitOr(), right=ast.Name(name)) if name[0].isupper() > name.isupper():
            return  # A union of classes.
    yield node
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from code_nodes(child)


def faults(node):
    """Yield pairs of a node and a wrong one to put in its place."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            yield node, changed(node, op=OPERATORS[type(op)]())
        case ast.Compare(ops=ops):
            for n, op in enumerate(ops):
                yield node, changed(node, ops=[*ops[:n], OPERATORS[type(op)](), *ops[n + 1 :]])
        case ast.BoolOp(op, values):
            yield node, changed(node, op=OPERATORS[type(op)]())
            for rest in each_without_one(values):
                yield node, changed(node, values=rest)
        case ast.UnaryOp(operand=operand):
            yield node, operand
        case ast.Constant(bool(value)):
            yield node, ast.Constant(not value)
        case ast.Constant(int(value)):
            yield node, ast.Constant(value + 1)
        case ast.If(test=test) | ast.IfExp(test=test):
            yield test, ast.Constant(False)
        case ast.Expr(ast.Call()):
            yield node, ast.Pass()
        case ast.Call(ast.Name(name) as function) if name in FUNCTIONS:
            yield function, ast.Name(FUNCTIONS[name])
        case ast.Call(ast.Name("evolve") | ast.Attribute(attr="evolve"), keywords=keywords):
            for rest in each_without_one(keywords):
                yield node, changed(node, keywords=rest)


def each_without_one(items):
    return [items[:n] + items[n + 1 :] for n in range(len(items))]


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node
