title: FASE shifts
source: "Battlesuit article, Table 1"
mark: article
die: d100
columns: [roll, shifts]
rows:
  - [01-10, 0]
  - [11-20, +1]
  - [21-45, +2]
  - [46-75, +3]
  - [76-95, +4]
  - [96-00, +5]
