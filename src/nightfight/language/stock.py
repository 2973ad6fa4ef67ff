"""Stock fighters, written as the items of `add`."""

STOCK = {
    "bystander": "mortal, willpower 3, alertness 1, athletics 1",
    "thug": "mortal, str 3, sta 3, alertness 1, athletics 1, brawl 2, dodge 1, firearms 1,"
    " melee 2, willpower 4",
    "gang leader": "mortal, str 3, dex 3, sta 3, wits 3, alertness 2, athletics 2, brawl 3,"
    " dodge 2, firearms 3, melee 3, weapon knife, weapon heavy revolver",
    "police officer": "mortal, str 3, sta 3, per 3, wits 3, alertness 2, athletics 2, brawl 2,"
    " dodge 2, firearms 3, melee 2, armor t-shirt, weapon light pistol, weapon club",
    "soldier": "mortal, str 3, dex 3, sta 4, per 3, wits 3, alertness 3, athletics 3, brawl 3,"
    " dodge 3, firearms 4, melee 2, willpower 6, armor vest, weapon assault rifle, weapon knife",
    "hunter": "mortal, str 3, dex 3, sta 3, per 4, wits 3, alertness 3, athletics 2, brawl 2,"
    " dodge 3, firearms 3, melee 4, willpower 8, armor reinforced clothing, weapon stake,"
    " weapon shotgun",
    "guard dog": "mortal, str 4, dex 3, sta 3, per 3, wits 3, alertness 3, athletics 2, brawl 3,"
    " dodge 2",
    "ghoul guard": "ghoul, str 3, dex 3, sta 3, per 3, alertness 3, athletics 2, brawl 3,"
    " dodge 2, firearms 3, melee 2, potence 1, weapon heavy pistol",
    "neonate": "kindred, gen 12, str 3, dex 3, sta 2, wits 3, alertness 2, athletics 2, brawl 2,"
    " dodge 2, firearms 1, melee 1, celerity 1, potence 1",
    "enforcer": "kindred, gen 9, str 4, dex 3, sta 4, wits 3, alertness 3, athletics 3, brawl 4,"
    " dodge 3, firearms 2, melee 3, celerity 2, fortitude 1, potence 2, willpower 7, weapon axe",
    "elder": "kindred, gen 7, str 5, dex 5, sta 5, per 4, wits 5, alertness 4, athletics 4,"
    " brawl 4, dodge 4, firearms 1, melee 5, celerity 3, fortitude 4, potence 3, protean 2,"
    " willpower 9, weapon saber",
}

# The sample cast, for the demo and for a new table in the browser.
CAST = (
    "add Mara kindred, gen 10, str 3, dex 4, sta 3, wits 3, alertness 2, athletics 2, brawl 2,"
    " dodge 2, melee 3, celerity 1, weapon saber, side coterie",
    "add Hugo kindred, gen 11, str 4, dex 3, sta 3, wits 3, alertness 2, athletics 2, brawl 3,"
    " dodge 2, fortitude 1, protean 2, side coterie",
    "add Father Reyes mortal, str 3, dex 3, sta 3, wits 4, alertness 3, dodge 2, firearms 3,"
    " melee 3, willpower 8, weapon shotgun, weapon stake, side hunters",
    "add Dutch mortal, str 3, dex 3, sta 3, wits 3, alertness 2, brawl 2, dodge 2, firearms 3,"
    " armor t-shirt, weapon large smg, side hunters",
    "add Wren ghoul, str 3, dex 4, sta 2, wits 3, alertness 2, brawl 2, dodge 3, melee 3,"
    " potence 1, weapon knife, side hunters",
)
