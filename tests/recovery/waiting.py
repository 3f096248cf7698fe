HOUR, DAY = 3600, 86400


def heals_after(table, seconds, name="Alice"):
    """The next change comes exactly then."""
    before = table.wounds(name)
    days, rest = divmod(seconds - 1, DAY)
    table.do(f"! wait {days}d", f"! wait {rest}s")
    is_unchanged = table.wounds(name) == before
    table.do("! wait 1s")
    return is_unchanged and sum(table.wounds(name).values()) == sum(before.values()) - 1
