"""Writes Rust that uses every public item of some crates at its documented type.

    items.py RUSTDOC_JSON...

The compiler then judges what is a break, so moving an item between private modules, or making a
function more general, passes. Each use is one line, so that an error shows all of it.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from syntax import Hidden, Json, Public, Syntax, angled, variant

# The compiler derives these, and no program on stable Rust can name them.
UNSTABLE = {"Freeze", "UnsafeUnpin", "StructuralPartialEq"}


def exports(crate: Json, module: Json, prefix: str) -> Iterator[tuple[str, Json]]:
    """Each public path below a module, with its item, which is `None` if another crate defines it."""
    for number in module["inner"]["module"]["items"]:
        item = crate["index"][str(number)]
        kind, inner = variant(item["inner"])
        name = item["name"]
        if kind == "use":
            name, item = inner["name"], crate["index"].get(str(inner["id"]))
            if inner["is_glob"]:
                yield from exports(crate, item, prefix)
                continue
        yield f"{prefix}::{name}", item
        if item and "module" in item["inner"]:
            yield from exports(crate, item, f"{prefix}::{name}")


def uses_of(crates: list[Json]) -> list[str]:
    public: Public = {}
    found = []
    for crate in crates:
        root = crate["index"][str(crate["root"])]
        for path, item in exports(crate, root, root["name"]):
            found.append((crate, path, item))
            if item:
                public.setdefault(tuple(crate["paths"][str(item["id"])]["path"]), path)
    lines = []
    for crate, path, item in found:
        lines.append(f"use {path} as _;")
        if item:
            lines += Uses(Syntax(crate, public)).item(path, item)
    # Each line has a scope of its own, so that the names of its functions do not clash.
    return [f"const _: () = {{ {line} }};" for line in dict.fromkeys(lines)]


def parameters(generics: Json) -> str:
    return angled([parameter["name"] for parameter in generics["params"]])


def extra(parameter: str) -> Json:
    """Generics with one parameter, which is already written out."""
    kind = (
        {"lifetime": {"outlives": []}}
        if parameter[0] == "'"
        else {"type": {"is_synthetic": False, "bounds": []}}
    )
    return {"params": [{"name": parameter, "kind": kind}], "where_predicates": []}


class Uses:
    def __init__(self, syntax: Syntax) -> None:
        self.syntax = syntax

    def lookup(self, numbers: list[int | None]) -> list[Json]:
        return [self.syntax.crate["index"][str(number)] for number in numbers if number is not None]

    def item(self, path: str, item: Json) -> Iterator[str]:
        kind, inner = variant(item["inner"])
        if kind in ("struct", "enum"):
            yield from self.shape(path, item)
            for block in self.lookup(inner["impls"]):
                yield from self.implementation(block["inner"]["impl"])
        elif kind == "trait":
            yield from self.trait(path, inner)
            for block in self.lookup(inner["implementations"]):
                yield from self.implementation(block["inner"]["impl"])
        elif kind == "type_alias":
            generics, where = self.syntax.generics(inner["generics"])
            alias, meaning = path + parameters(inner["generics"]), self.syntax.type(inner["type"])
            yield f"fn alias{generics}(it: {alias}) -> {meaning}{where} {{ it }}"
        elif kind not in ("module", "macro"):
            yield self.member(self.syntax, path, item, [])

    def member(self, syntax: Syntax, path: str, item: Json, outer: list[Json]) -> str:
        """Calls a function or reads a constant, within the generics of its `impl` or trait."""
        kind, inner = variant(item["inner"])
        if kind != "function":
            generics, where = syntax.generics(*outer)
            type_ = syntax.but(elided="'static").type(inner["type"])
            return f"const fn read{generics}() -> {type_}{where} {{ {path} }}"
        inputs = [type_ for _, type_ in inner["sig"]["inputs"]]
        types = [syntax.type(type_) for type_ in inputs]
        lists, result = [*outer, inner["generics"]], syntax
        # What `&self` lends to the result, a plain function has to name.
        if inputs and inner["sig"]["inputs"][0][0] == "self" and "borrowed_ref" in inputs[0]:
            if lent := inputs[0]["borrowed_ref"]["lifetime"]:
                result = syntax.but(elided=lent)
            else:
                types[0], result = "&'this " + types[0][1:], syntax.but(elided="'this")
                lists.append(extra("'this"))
        generics, where = syntax.generics(*lists)
        kinds = [(it["name"], *variant(it["kind"])) for it in inner["generics"]["params"]]
        explicit = angled(
            [name for name, kind, it in kinds if kind != "lifetime" and not it.get("is_synthetic")]
        )
        names = [f"a{index}" for index in range(len(types))]
        return (
            f"{'const ' * inner['header']['is_const']}fn call{generics}"
            f"({', '.join(map(': '.join, zip(names, types)))}){result.returns(inner['sig']['output'])}{where}"
            f" {{ {path}{explicit and '::' + explicit}({', '.join(names)}) }}"
        )

    def implementation(self, block: Json) -> Iterator[str]:
        if block["blanket_impl"] or block["is_negative"]:
            return
        trait, members = block["trait"], self.lookup(block["items"])
        if trait and trait["path"] in UNSTABLE:
            return
        outer = [block["generics"], extra("'block")]
        try:
            this = self.syntax.but(elided="'block").type(block["for"])
            syntax = self.syntax.but(this=this)
            bound = trait and syntax.but(elided="'block").path(trait)
            generics, where = syntax.generics(*outer)
        except Hidden:
            return
        if not trait:
            for member in members:
                yield self.member(syntax, f"<{this}>::{member['name']}", member, outer)
            return
        yield f"fn implements{generics}(it: Box<{this}>) -> Box<impl {bound} + ?Sized>{where} {{ it }}"
        for member in members:
            if "assoc_type" in member["inner"]:
                named = f"<{this} as {bound}>::{member['name']}"
                with suppress(Hidden):
                    meaning = f"Box<{syntax.type(member['inner']['assoc_type']['type'])}>"
                    yield f"fn associated{generics}(it: Box<{named}>) -> {meaning}{where} {{ it }}"

    def trait(self, path: str, trait: Json) -> Iterator[str]:
        syntax, bound = self.syntax.but(this="This"), path + parameters(trait["generics"])
        outer = [trait["generics"], extra(f"This: {bound}")]
        generics, where = syntax.generics(*outer)
        members = self.lookup(trait["items"])
        promises = [("This", trait["bounds"])]
        for member in members:
            named = f"<This as {bound}>::{member['name']}"
            if "assoc_type" in member["inner"]:
                promises.append((named, member["inner"]["assoc_type"]["bounds"]))
            else:
                yield self.member(syntax, named, member, outer)
        for type_, bounds in promises:
            for promise in filter(lambda it: "trait_bound" in it, bounds):
                with suppress(Hidden):
                    result = f"Box<impl {syntax.bounds([promise])}>"
                    yield f"fn promises{generics}(it: Box<{type_}>) -> {result}{where} {{ it }}"

        generics, where = syntax.generics(trait["generics"])
        if trait["is_dyn_compatible"]:
            yield f"fn object{generics}(_: &dyn {bound}){where} {{}}"
        # Other traits are implemented by the released games and tests.
        if not trait["bounds"] and all("function" in member["inner"] for member in members):
            required = [member for member in members if not member["inner"]["function"]["has_body"]]
            methods = " ".join(map(self.method, required))
            yield f"struct This; impl{generics} {bound} for This{where} {{ {methods} }}"

    def method(self, item: Json) -> str:
        function = item["inner"]["function"]
        generics, where = self.syntax.generics(function["generics"])
        inputs = ", ".join(
            f"{name}: {self.syntax.type(type_)}" for name, type_ in function["sig"]["inputs"]
        )
        result = self.syntax.returns(function["sig"]["output"])
        return f"fn {item['name']}{generics}({inputs}){result}{where} {{ loop {{}} }}"

    def shape(self, path: str, item: Json) -> Iterator[str]:
        """Takes a struct or an enum apart, and builds it again if the release allowed that."""
        kind, inner = variant(item["inner"])
        this = path + parameters(inner["generics"])
        syntax = self.syntax.but(this=this)
        generics, where = syntax.generics(inner["generics"])
        cases = self.lookup(inner["variants"]) if kind == "enum" else [item]
        arms = []
        for case in cases:
            name = f"{path}::{case['name']}" if kind == "enum" else path
            form, fields = variant(variant(case["inner"])[1]["kind"])
            is_open = "non_exhaustive" in case["attrs"]
            if isinstance(fields, dict):
                is_open, fields = is_open or fields["has_stripped_fields"], fields["fields"]
            is_open = is_open or None in (fields or [])
            fields = self.lookup(fields or [])
            bindings = [f"{field['name']}: a{field['name']}" for field in fields]
            pattern = f"{name} {{ {', '.join(bindings + ['..'] * is_open)} }}"
            types = [syntax.type(field["inner"]["struct_field"]) for field in fields]
            checks = "".join(
                f"let _: &{type_} = a{field['name']}; " for field, type_ in zip(fields, types)
            )
            arms.append(f"{pattern} => {{ {checks}}}")
            if not is_open:
                names = [f"a{field['name']}" for field in fields]
                built = {"tuple": f"{name}({', '.join(names)})"}.get(
                    form, pattern if fields else name
                )
                inputs = ", ".join(map(": ".join, zip(names, types)))
                yield f"fn build{generics}({inputs}) -> {this}{where} {{ {built} }}"
        if kind == "enum" and ("non_exhaustive" in item["attrs"] or inner["has_stripped_variants"]):
            arms.append("_ => {}")
        yield f"fn take_apart{generics}(it: &{this}){where} {{ match it {{ {' '.join(arms)} }} }}"


print(*uses_of([json.loads(Path(name).read_text()) for name in sys.argv[1:]]), sep="\n")
