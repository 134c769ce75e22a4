# A cell is "one", "all" or "all but one", then the column shifts lost or "inoperative".
title: Armor damage
source: "Battlesuit article, Table 3"
mark: article
die: d100
columns: [roll, powers, modifiers]
rows:
  - [01-20, one -2, ""]
  - [21-40, "", one -2]
  - [41-65, one inoperative, ""]
  - [66-90, all -1, ""]
  - [91-94, "", all -1]
  - [95-98, all -2, all -2]
  - [99-00, all but one inoperative, all -2]
