"""A shape that cannot be made. Geometry knows no language, so the parts are kept for whoever shows it."""


class BadShape(ValueError):
    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template, self.values = template, values
