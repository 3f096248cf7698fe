HOUR, DAY = 3600, 86400


def heals_after(table, seconds, name="Alice"):
    """The next change comes exactly then."""
    before = table.wounds(name)
    table.do(f"! wait {seconds - 1}s")
    is_unchanged = table.wounds(name) == before
    table.do("! wait 1s")
    return is_unchanged and sum(table.wounds(name).values()) == sum(before.values()) - 1
