"""Gaussian elimination over GF(2), the field of two elements."""


class LinearSystem:
    """Linear forms in echelon form. A form is an integer with a binary digit for each variable.

    The lowest `carried` digits stand for no variable, and are only added along. They may hold an
    equation's constant, or record which of the given forms have been added together.

    >>> system = LinearSystem()
    >>> system.add(0b110), system.add(0b011), system.add(0b100), len(system.rows)
    (6, 3, 1, 2)
    """

    def __init__(self, carried: int = 1) -> None:
        self.carried = carried
        self.rows: dict[int, int] = {}
        """The independent forms, each under its `bit_length()`."""

    def reduce(self, form: int) -> int:
        """Add rows to a form until none has its highest digit, and return what is left.

        Only carried digits are left exactly when the form's variables are a sum of rows.
        """
        rows = self.rows
        while row := rows.get(form.bit_length()):
            form ^= row
        return form

    def add(self, form: int) -> int:
        """Reduce a form and return it. If a variable is left, it becomes a row."""
        rest = self.reduce(form)
        if rest >> self.carried:
            self.rows[rest.bit_length()] = rest
        return rest
