def within(what: str, figure: float, most: float, unit: str = "x") -> bool:
    """Print a figure beside its target, and say whether it meets it."""
    met = figure <= most
    print(f"{what}: {figure:.2f}{unit} (at most {most:.3g}{unit}){'' if met else ' MISSED'}")
    return met
