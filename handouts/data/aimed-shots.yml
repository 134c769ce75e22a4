title: Aimed shots
source: HERO System
mark: book
columns: [shot, dice, ocv]
rows:
  - [head, d6+3, -4]
  - [high, 2d6+1, -2]
  - [body, 2d6+4, -1]
  - [low, 2d6+7, -2]
  - [leg, d6+12, -4]
