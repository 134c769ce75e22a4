title: Talent group
source: Advanced Set
mark: book
die: d100
columns: [roll, group]
rows:
  - [01-20, Weapon]
  - [21-45, Fighting]
  - [46-65, Professional]
  - [66-85, Scientific]
  - [86-90, Mystic]
  - [91-00, Other]
