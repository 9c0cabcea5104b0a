"""The names that a piece of code reads, and those that it sets or changes in place."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from bvcv_kit.live.values import (
    Alias,
    Habits,
    Knowledge,
    Value,
    arguments,
    callee,
    merged,
    result_of,
)

_CHANGING_METHODS = {"append", "extend", "insert", "remove", "pop", "popitem", "clear", "sort"}
_CHANGING_METHODS |= {"reverse", "update", "setdefault", "add", "discard", "fill", "resize", "put"}
_CHANGING_METHODS |= {"fit", "fit_transform", "fit_predict", "partial_fit", "set_params"}
_CHANGING_FIRST_ARGUMENT = {"shuffle", "fill_diagonal", "copyto", "put", "put_along_axis", "place"}
_CHANGING_FIRST_ARGUMENT |= {"putmask", "at", "setattr", "next"}

_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Effects(ast.NodeVisitor):
    """Follows a cell, or a function's body, in the order that Python runs it."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        # Names whose earlier values matter.
        self.reads: set[str] = set()
        self.writes: set[str] = set()
        self.repeated_imports: set[str] = set()
        self._surely_set: set[str] = set()
        self._maybe_set: set[str] = set()
        self._globals: set[str] = set()
        self._returned: list[Value] = []

    def of_cell(self, tree: ast.Module) -> Self:
        self.visit(tree)
        self.reads |= self._maybe_set - self._surely_set
        return self

    def _use(self, name: str, seen: frozenset[str] = frozenset()) -> None:
        if name not in self._surely_set:
            self.reads.add(name)
        if not (value := self.known.values.get(name)):
            return
        for changed in value.changes | ({name} if value.is_stream else set()):
            self._change(changed)
        for read in value.reads - seen:
            self._use(read, seen | value.reads)

    def _change(self, name: str) -> None:
        if self.known.value(name).imported:
            return
        group, size = {name}, 0
        while size < len(group):
            size = len(group)
            for alias in self.known.aliases:
                if alias.names & group:
                    group |= alias.names
                    # Running only one name's cell again would untie them.
                    alias.writes.update(alias.names)
        self.reads |= group - self._surely_set
        self.writes |= group

    def _change_in_place(self, node: ast.expr) -> None:
        while isinstance(node, ast.Subscript | ast.Attribute):
            node = node.value
        for name in {node.id} if isinstance(node, ast.Name) else self._value(node).shares:
            self._change(name)

    def _set(self, name: str, value: Value) -> None:
        if value.imported and value.imported == self.known.value(name).imported:
            self.repeated_imports |= {name} - self.writes
        else:
            self.repeated_imports.discard(name)
        if name not in value.shares:
            self.known.aliases = [a for a in self.known.aliases if name not in a.names]
        for other in value.shares - {name}:
            self.known.aliases.append(Alias(frozenset({name, other}), self.writes))
        self.known.values[name] = value
        for names in (self.writes, self._surely_set, self._maybe_set):
            names.add(name)

    def _assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self._set(target.id, value)
        elif isinstance(target, ast.Tuple | ast.List):
            for part in target.elts:
                self._assign(part, self._item_of(value))
        elif isinstance(target, ast.Starred):
            self._assign(target.value, value)
        else:
            self.visit(target)
            holder = target
            while isinstance(holder, ast.Subscript | ast.Attribute):
                holder = holder.value
            if isinstance(holder, ast.Name) and (value.is_stream or value.reads):
                held = merged([self.known.value(holder.id), value])
                self.known.values[holder.id] = held

    def _item_of(self, value: Value) -> Value:
        shares = {name for name in value.shares if not self.known.value(name).is_stream}
        return replace(value, is_stream=False, shares=shares)

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant():
                return Value(is_constant=True)
            case ast.Name(name):
                value = self.known.value(name)
                shares = set() if value.is_constant or value.imported else {name}
                return replace(value, imported="", shares=shares)
            case ast.Subscript(inner) | ast.Attribute(inner):
                return merged([self._value(inner)])
            case ast.Starred(inner):
                return self._item_of(self._value(inner))
            case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts) | ast.Dict(_, parts):
                return merged([*map(self._value, parts)])
            case ast.IfExp(_, first, second):
                return merged([self._value(first), self._value(second)])
            case ast.Lambda():
                return self._function(node)
            case ast.GeneratorExp():
                return replace(self._comprehension(node)[0], is_stream=True)
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                return self._comprehension(node)[1]
            case ast.Call():
                function = self._value(self.known.receiver(node) or node.func)
                given = [*map(self._value, arguments(node).values())]
                return result_of(node, self.known, function, given)
        return Value()

    def _inner(self) -> Effects:
        return Effects(Knowledge(self.known.habits, dict(self.known.values)))

    def _as_deferred(self) -> Value:
        """This inner scope's effects on the names outside it."""
        local = self._maybe_set - self._globals
        return Value(reads=self.reads - local, changes=self.writes - local)

    def _function(self, node: _Function) -> Value:
        inner = self._inner()
        ordered = [*node.args.posonlyargs, *node.args.args]
        others = [*node.args.kwonlyargs, *filter(None, [node.args.vararg, node.args.kwarg])]
        # What the caller passed goes by a name that the body cannot rebind.
        passed = {f"<{argument.arg}>": argument for argument in [*ordered, *others]}
        for name, argument in passed.items():
            inner._set(name, Value())
            inner._set(argument.arg, Value(shares={name}))
        inner.writes.clear()
        for part in [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body:
            inner.visit(part)
        value, result = inner._as_deferred(), merged(inner._returned)
        changed = [argument for name, argument in passed.items() if name in inner.writes]
        if changed:
            positions = [n for n, argument in enumerate(ordered) if argument in changed]
            value.habits["changes"] = [*positions, *(argument.arg for argument in changed)]
        if result.is_stream:
            value.habits["gives_stream"] = True
        elif result.is_object:
            value.habits["keeps"] = True
        value.is_object = True
        return value

    def _comprehension(self, node: _Comprehension) -> tuple[Value, Value]:
        """Its effects, and the value of its items."""
        inner = self._inner()
        for loop in node.generators:
            inner.visit_For(ast.For(loop.target, loop.iter, [*map(ast.Expr, loop.ifs)], []))
        items = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        # `{**part for part in parts}` has no value.
        parts = [*filter(None, items)]
        for part in parts:
            inner.visit(part)
        item = merged([inner._value(parts[-1])])
        item.reads -= inner._maybe_set
        item.shares -= inner._maybe_set
        return inner._as_deferred(), item

    def _apply(self, value: Value) -> None:
        for name in value.reads:
            self._use(name)
        for name in value.changes:
            self._change(name)

    def visit_Constant(self, node: ast.Constant) -> None:
        pass

    def visit_Attribute(self, node: ast.Attribute | ast.Subscript) -> None:
        self.visit(node.value)
        if isinstance(node, ast.Subscript):
            self.visit(node.slice)
        if not isinstance(node.ctx, ast.Load):
            self._change_in_place(node)

    def visit_Yield(self, node: ast.Yield | ast.YieldFrom) -> None:
        self.generic_visit(node)
        self._returned.append(Value(is_stream=True))

    def visit_Return(self, node: ast.Return) -> None:
        if node.value:
            self.visit(node.value)
            self._returned.append(self._value(node.value))

    def visit_Global(self, node: ast.Global) -> None:
        self._globals.update(node.names)

    def _visit_comprehension(self, node: _Comprehension) -> None:
        self._apply(self._comprehension(node)[0])

    def _visit_function(self, node: _Function) -> None:
        self.visit(node.args)
        if isinstance(node, ast.Lambda):
            self._apply(self._function(node))
            return
        for part in [*node.decorator_list, *filter(None, [node.returns])]:
            self.visit(part)
        value = self._function(node)
        defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
        value.reads |= {n for d in map(self._value, defaults) if d.is_stream for n in d.shares}
        self._set(node.name, value)

    def _visit_import(self, node: ast.Import | ast.ImportFrom) -> None:
        origin = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        for alias in node.names:
            name = alias.asname or alias.name.partition(".")[0]
            self._set(name, Value(imported=origin + alias.name))

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        for part in [*node.decorator_list, *node.bases, *node.keywords]:
            self.visit(part)
        inner = self._inner()
        for statement in node.body:
            inner.visit(statement)
        self._apply(inner._as_deferred())
        members = {name: inner.known.value(name) for name in inner._maybe_set}
        for name, member in members.items():
            if 0 in member.habits.get("changes", ()) and not name.startswith("__"):
                self.known.habits[f".{name}"] = Habits(changes=["self"])
        value = merged([*members.values(), *map(self._value, node.bases)])
        self._set(node.name, Value(reads=value.reads, changes=value.changes))

    def visit_Name(self, node: ast.Name) -> None:
        if not isinstance(node.ctx, ast.Store):
            self._use(node.id)
        if not isinstance(node.ctx, ast.Load):
            self._set(node.id, Value())

    def visit_Call(self, node: ast.Call) -> None:
        self.generic_visit(node)
        name, receiver = callee(node), self.known.receiver(node)
        changed = {"out", *self.known.habits_of(node).get("changes", ())}
        if name in _CHANGING_FIRST_ARGUMENT:
            changed.add(0)
        if receiver and (name in _CHANGING_METHODS or "self" in changed):
            self._change_in_place(receiver)
        for key, argument in arguments(node).items():
            if key in changed:
                self._change_in_place(argument)

    def visit_Assign(self, node: ast.Assign) -> None:
        self.visit(node.value)
        for target in node.targets:
            pairs = [(target, node.value)]
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                starred = any(isinstance(n, ast.Starred) for n in [*target.elts, *node.value.elts])
                pairs = pairs if starred else [*zip(target.elts, node.value.elts, strict=False)]
            for part, value in [(part, self._value(source)) for part, source in pairs]:
                self._assign(part, value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        self.visit(node.annotation)
        if node.value:
            self.visit_Assign(ast.Assign([node.target], node.value))

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self.visit_Assign(ast.Assign([node.target], node.value))

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self.visit(node.value)
        if not isinstance(node.target, ast.Name):
            self.visit(node.target)
        elif self.known.value(node.target.id).imported:
            # After `SIGMA *= 2` the name no longer holds what was imported.
            self._use(node.target.id)
            self._set(node.target.id, Value())
        else:
            self._change(node.target.id)

    def visit_For(self, node: ast.For) -> None:
        self.visit(node.iter)
        self._assign(node.target, self._item_of(self._value(node.iter)))
        for statement in [*node.body, *node.orelse]:
            self.visit(statement)

    def visit_If(self, node: ast.If) -> None:
        self.visit(node.test)
        self._visit_one_of(node.body, node.orelse)

    def visit_While(self, node: ast.While) -> None:
        self.visit(node.test)
        self._visit_one_of([*node.body, *node.orelse], [])

    def visit_Try(self, node: ast.Try) -> None:
        self._visit_one_of([*node.body, *node.orelse], *([handler] for handler in node.handlers))
        for statement in node.finalbody:
            self.visit(statement)

    def _visit_one_of(self, *branches: Sequence[ast.AST]) -> None:
        """A name that some branch leaves alone may keep its earlier value."""
        before, after = self._surely_set, []
        for branch in branches:
            self._surely_set = set(before)
            for statement in branch:
                self.visit(statement)
            after.append(self._surely_set)
        self._surely_set = set.intersection(*after)

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> None:
        if node.name:
            self._set(node.name, Value())
        self.generic_visit(node)

    visit_Subscript, visit_YieldFrom = visit_Attribute, visit_Yield
    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _visit_comprehension
    visit_FunctionDef = visit_AsyncFunctionDef = visit_Lambda = _visit_function
    visit_Import = visit_ImportFrom = _visit_import
