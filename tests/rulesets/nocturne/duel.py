"""A Nocturne fight in which the dice are given. Unset Attributes are 1, so a bare roll is +1."""

from tests.harness import Table


class Duel(Table):
    """Alice acts first, then Bob, then anyone else with a sheet."""

    def __init__(self, Alice="", Bob="", Cy=None, **house_rules):
        super().__init__("nocturne", **house_rules)
        sheets = {"Alice": Alice, "Bob": Bob} | ({} if Cy is None else {"Cy": Cy})
        self.sheet(**{name: traits for name, traits in sheets.items() if traits})
        self.fight(*sheets)

    def turn_of(self, name):
        while (turn := self.turn()[1]) != name:
            self.do(f"{turn}> +combat/pass")
        return self

    def blow(self, attack, face, answer=None, against=None, who="Alice", target="Bob"):
        """Gives the attack's result and the answer's. ``attack`` follows ``+combat/attack``."""
        self.turn_of(who).do(f"! dice attack {face}")
        if against:
            self.do(f"! dice defense {against}")
        first = self.do(f"{who}> +combat/attack{attack}")
        return first, self.do(f"{target}> +combat/{answer}") if answer else None

    def conditions(self, name):
        return self.show(name)["conditions"]

    def agree(self, level):
        for name in self.show()["order"]:
            self.do(f"{name}> +combat/severity {level}")
        return self
