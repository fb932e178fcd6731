"""Lets a notebook show a thing as a picture. The simulator draws nothing itself."""


class Pictured:
    def _repr_png_(self) -> bytes | None:
        """Jupyter asks for this. pyproject.toml names the function that draws it."""
        from importlib.metadata import entry_points  # which is slow to import

        painters = entry_points(group="matchbox", name="picture")
        return next((bytes(painter.load()(self)) for painter in painters), None)
