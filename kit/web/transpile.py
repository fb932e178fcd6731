"""Turns the pages' templates and scripts into one script, so that play.html needs no copies.

It knows only what those templates use, and fails on anything else. The functions that its code
calls are in offline/text.js.
"""

import json
import re
from collections.abc import Iterable
from pathlib import Path

import jinja2
from jinja2 import nodes

_FOR_THE_CHECKER = re.compile(r"/\*\*.*?\*/", re.S)  # comments that give types
_IMPORT = re.compile(r'^import (\{.*\}) from "(.*)";$', re.M)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.M)
_COMPARISONS = {"eq": "===", "ne": "!==", "gt": ">", "lt": "<"}


def bundled(*entries: Path) -> str:
    """These modules after all that they import. Each becomes a constant such as `page_js`."""
    done: dict[Path, str] = {}

    def add(path: Path) -> str:
        if (path := path.resolve()) not in done:
            text = _FOR_THE_CHECKER.sub("", path.read_text("utf-8"))
            text = _IMPORT.sub(lambda m: f"const {m[1]} = {add(path.parent / m[2])};", text)
            body = f"{_EXPORT.sub('', text)}return {{ {', '.join(_EXPORT.findall(text))} }};"
            done[path] = f"const {path.stem}_js = (() => {{\n{body}\n}})();\n"
        return f"{path.stem}_js"

    for entry in entries:
        add(entry)
    return "".join(done.values())


def templates_script(pages: jinja2.Environment, names: Iterable[str]) -> str:
    """An expression: by name, functions from a page's facts to its parts."""
    assert pages.loader
    lines = ["(({ ok, shown, safe }) => {", "const pages = {};"]
    for name in names:
        body = pages.parse(pages.loader.get_source(pages, name)[0]).body
        code = _Writer().statements(body)
        lines.append(
            f'pages["{name}"] = (facts, macros = {{}}) => {{ let out = "";\n{code}return out; }};'
        )
    return "\n".join([*lines, "return pages; })(text_js)"])


class _Writer:
    def __init__(self, known: Iterable[str] = ()) -> None:
        self.known = set(known)  # any other name is one of the page's facts

    def statements(self, body: Iterable[nodes.Node]) -> str:
        return "".join(f"{self._statement(node)}\n" for node in body)

    def _within(self, body: Iterable[nodes.Node], *names: str) -> str:
        return _Writer(self.known | {*names}).statements(body)

    def _statement(self, node: nodes.Node) -> str:
        value = self._expression
        match node:
            case nodes.Output():
                return "".join(f"out += {self._output(part)};" for part in node.nodes)
            case nodes.If():
                branches = (
                    f"if (ok({value(each.test)})) {{{self._within(each.body)}}}"
                    for each in (node, *node.elif_)
                )
                return " else ".join([*branches, f"{{{self._within(node.else_)}}}"])
            case nodes.For(else_=[], test=None):
                names = [name.name for name in node.target.find_all(nodes.Name)]
                names = [node.target.name] if isinstance(node.target, nodes.Name) else names
                item = f"[{', '.join(f'${n}' for n in names)}]" if names[1:] else f"${names[0]}"
                body = self._within(node.body, *names, "loop")
                return f"{value(node.iter)}.forEach(({item}, $loop) => {{{body}}});"
            case nodes.Assign(target=nodes.Name(name=name)):
                code = f"const ${name} = {value(node.node)};"
                self.known.add(name)
                return code
            case nodes.Macro():
                names = [argument.name for argument in node.args]
                usual = [""] * (len(names) - len(node.defaults))
                usual += [f" = {value(default)}" for default in node.defaults]
                listed = ", ".join(
                    f"${n}{default}" for n, default in zip(names, usual, strict=True)
                )
                self.known.add(node.name)
                body = f'let out = ""; {self._within(node.body, *names)} return safe(out);'
                return f"const ${node.name} = macros.{node.name} = ({listed}) => {{ {body} }};"
            case nodes.Import():
                self.known.add(node.target)
                name = f"${node.target}"
                return f"const {name} = {{}}; pages[{value(node.template)}](facts, {name});"
            case nodes.Include():
                return f"out += pages[{value(node.template)}](facts);"
            case nodes.Block() | nodes.Extends():
                is_parts = isinstance(node, nodes.Block) and node.name == "parts"
                return self._within(node.iter_child_nodes()) if is_parts else ""
        raise NotImplementedError(node)

    def _output(self, node: nodes.Expr) -> str:
        if isinstance(node, nodes.TemplateData):
            return json.dumps(re.sub(r"\s+", " ", node.data), ensure_ascii=False)
        return f"shown({self._expression(node)})"

    def _expression(self, node: nodes.Node | None) -> str:
        value = self._expression
        match node:
            case None:
                return '""'
            case nodes.Const():
                return json.dumps(node.value)
            case nodes.Name():
                return f"${node.name}" if node.name in self.known else f"facts.{node.name}"
            case nodes.Getattr(node=nodes.Name(name="loop"), attr="index0"):
                return "$loop"
            case nodes.Getattr():
                return f"{value(node.node)}.{node.attr}"
            case nodes.Getitem():
                return f"{value(node.node)}[{value(node.arg)}]"
            case nodes.Tuple():
                return f"[{', '.join(map(value, node.items))}]"
            case nodes.Call():
                named = ", ".join(f"{each.key}: {value(each.value)}" for each in node.kwargs)
                given = [*map(value, node.args), *([f"{{{named}}}"] if named else [])]
                return f"{value(node.node)}({', '.join(given)})"
            case nodes.CondExpr():
                return f"(ok({value(node.test)}) ? {value(node.expr1)} : {value(node.expr2)})"
            case nodes.And() | nodes.Or():
                word = "&&" if isinstance(node, nodes.And) else "||"
                return f"(ok({value(node.left)}) {word} ok({value(node.right)}))"
            case nodes.Not():
                return f"!ok({value(node.node)})"
            case nodes.Neg():
                return f"(-{value(node.node)})"
            case nodes.Sub():
                return f"({value(node.left)} - {value(node.right)})"
            case nodes.Concat():
                return f'[{", ".join(map(value, node.nodes))}].join("")'
            case nodes.Filter(name="length"):
                return f"{value(node.node)}.length"
            case nodes.Test(name="none"):
                return f"({value(node.node)} == null)"
            case nodes.Compare(ops=[nodes.Operand(op=how, expr=other)]):
                if how in _COMPARISONS:
                    return f"({value(node.expr)} {_COMPARISONS[how]} {value(other)})"
                negation = {"in": "", "notin": "!"}[how]
                return f"{negation}{value(other)}.includes({value(node.expr)})"
        raise NotImplementedError(node)
