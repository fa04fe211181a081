"""Turns the types and bounds of rustdoc's JSON back into Rust."""

from collections.abc import Callable
from typing import Any

Json = Any
Public = dict[tuple[str, ...], str]
Writers = dict[str, Callable[[Json], str]]

# Rustdoc names the private module that defines a foreign item. Most are public near the top of
# their crate, and these are the rest.
FOREIGN = {
    "AtomicBool": "std::sync::atomic::AtomicBool",
    "DeserializeOwned": "serde::de::DeserializeOwned",
}


def variant(tagged: Json) -> tuple[str, Json]:
    """The name and the contents of a variant of one of rustdoc's enums."""
    return (tagged, None) if isinstance(tagged, str) else next(iter(tagged.items()))


def angled(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""


class Syntax:
    """Writes the signatures of one crate, outside that crate.

    `public` maps the path at which an item is defined to one at which it is exported. `this` is what
    `Self` stands for, and `elided` what a lifetime that was left out stands for.
    """

    def __init__(self, crate: Json, public: Public, this: str = "Self", elided: str = "'_") -> None:
        self.crate, self.public, self.this, self.elided = crate, public, this, elided

    def but(self, **changes: str) -> "Syntax":
        return Syntax(**{**vars(self), **changes})

    def name(self, path: Json) -> str:
        """Raises `Hidden` for an item of this project that no program can name."""
        defined = tuple(self.crate["paths"][str(path["id"])]["path"])
        crate, *modules, name = defined
        if crate.startswith("cgt_"):
            if defined not in self.public:
                raise Hidden("::".join(defined))
            return self.public[defined]
        if name in FOREIGN:
            return FOREIGN[name]
        if crate in ("std", "core", "alloc"):
            return f"std::{modules[0]}::{name}"
        return f"{crate.removesuffix('_core')}::{name}"

    def path(self, path: Json) -> str:
        return self.name(path) + self.arguments(path["args"])

    def lifetime(self, name: str | None) -> str:
        return self.elided if name in (None, "'_") else name

    def arguments(self, arguments: Json) -> str:
        if not arguments:
            return ""
        kind, inner = variant(arguments)
        if kind == "parenthesized":
            return self.call(inner["inputs"], inner["output"])
        parts = []
        for kind, argument in map(variant, inner["args"]):
            write: Writers = {
                "lifetime": self.lifetime,
                "type": self.type,
                "const": lambda it: it["expr"],
            }
            parts.append(write[kind](argument))
        for constraint in inner["constraints"]:
            kind, binding = variant(constraint["binding"])
            right = (
                f" = {self.type(binding['type'])}"
                if kind == "equality"
                else f": {self.bounds(binding)}"
            )
            parts.append(constraint["name"] + right)
        return angled(parts)

    def call(self, inputs: list[Json], output: Json) -> str:
        # The lifetimes that a function type leaves out are its own.
        inner = self.but(elided="'_")
        return f"({', '.join(map(inner.type, inputs))}){inner.returns(output)}"

    def returns(self, output: Json) -> str:
        return f" -> {self.type(output)}" if output else ""

    def trait(self, bound: Json) -> str:
        names = [parameter["name"] for parameter in bound["generic_params"]]
        maybe = "?" if bound.get("modifier") == "maybe" else ""
        return (f"for{angled(names)} " if names else "") + maybe + self.path(bound["trait"])

    def bounds(self, bounds: list[Json]) -> str:
        write: Writers = {
            "trait_bound": self.trait,
            "outlives": self.lifetime,
            "use": lambda captures: (
                f"use<{', '.join(self.captured(*variant(it)) for it in captures)}>"
            ),
        }
        return " + ".join(write[kind](bound) for kind, bound in map(variant, bounds))

    def captured(self, kind: str, name: str) -> str:
        return self.lifetime(name) if kind == "lifetime" else name.replace("Self", self.this)

    def pointee(self, type_: Json) -> str:
        text = self.type(type_)
        return f"({text})" if variant(type_)[0] in ("dyn_trait", "impl_trait") else text

    def type(self, type_: Json) -> str:
        match variant(type_):
            case "generic", "Self":
                return self.this
            case "generic" | "primitive", name:
                return "!" if name == "never" else name
            case "resolved_path", path:
                return self.path(path)
            case "tuple", parts:
                return f"({''.join(self.type(part) + ', ' for part in parts)})"
            case "slice", part:
                return f"[{self.type(part)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "borrowed_ref", to:
                lifetime = self.lifetime(to["lifetime"])
                lifetime = "" if lifetime == "'_" else lifetime + " "
                return f"&{lifetime}{'mut ' * to['is_mutable']}{self.pointee(to['type'])}"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", dyn:
                outlives = [self.lifetime(dyn["lifetime"])] if dyn["lifetime"] else []
                return "dyn " + " + ".join([*map(self.trait, dyn["traits"]), *outlives])
            case "function_pointer", {"sig": signature}:
                return "fn" + self.call(
                    [type_ for _, type_ in signature["inputs"]], signature["output"]
                )
            case "qualified_path", path:
                owner = self.type(path["self_type"])
                if path["trait"] and path["trait"]["path"]:
                    owner = f"<{owner} as {self.path(path['trait'])}>"
                return f"{owner}::{path['name']}{self.arguments(path['args'])}"
            case kind, _:
                raise NotImplementedError(f"a type of the kind {kind}")

    def generics(self, *lists: Json) -> tuple[str, str]:
        """The parameters in angle brackets, and the `where` clause, of some generics together."""
        lifetimes, others, conditions = [], [], []
        for generics in lists:
            for parameter in generics["params"]:
                name = parameter["name"]
                match variant(parameter["kind"]):
                    case "lifetime", lifetime:
                        lifetimes.append(name)
                        conditions += [f"{name}: {longer}" for longer in lifetime["outlives"]]
                    case "const", constant:
                        others.append(f"const {name}: {self.type(constant['type'])}")
                    case "type", {"is_synthetic": False, "bounds": bounds}:
                        others.append(f"{name}: {self.bounds(bounds)}" if bounds else name)
            for kind, condition in map(variant, generics["where_predicates"]):
                if kind == "lifetime_predicate":
                    conditions.append(
                        f"{condition['lifetime']}: {' + '.join(condition['outlives'])}"
                    )
                else:
                    conditions.append(
                        f"{self.type(condition['type'])}: {self.bounds(condition['bounds'])}"
                    )
        return angled(lifetimes + others), " where " + ", ".join(conditions) if conditions else ""


class Hidden(Exception):
    """A signature has an item that is `#[doc(hidden)]` or is not exported."""
