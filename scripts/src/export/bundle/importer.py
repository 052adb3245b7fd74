def _bundle(sources: "dict[str, str | bytes]") -> None:
    """Lets `import` find these files, each under its path."""
    import sys
    from importlib.machinery import ModuleSpec

    class Importer:
        def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
            stem = name.replace(".", "/")
            for path in (stem + "/__init__.py", stem + ".py"):
                if path in sources:
                    spec = ModuleSpec(name, self, origin=path)  # type: ignore[arg-type]
                    spec.submodule_search_locations = None if path == stem + ".py" else [stem]
                    return spec
            if any(path.startswith(stem + "/") for path in sources):
                return ModuleSpec(name, None, is_package=True)
            return None

        def create_module(self, _: object) -> None:
            return None

        def exec_module(self, module: object) -> None:
            variables = vars(module)
            path = variables["__file__"] = variables["__spec__"].origin
            exec(compile(sources[path], path, "exec", dont_inherit=True), variables)  # noqa: S102

    sys.meta_path.insert(0, Importer())
