WEIGHTS: dict[str, tuple[float, ...]] = {
    f"{game} {size}": (0.0, 1.0, *[0.0] * 26)
    for game in ("cheat", "updown", "cheathead")
    for size in ("one", "several")
}
