title: Pilot abilities
source: "Advanced Set, column 2 (Normal Folks)"
mark: book
die: d100
columns: [roll, rank]
rows:
  - [01-05, Feeble]
  - [06-25, Poor]
  - [26-75, Typical]
  - [76-95, Good]
  - [96-00, Excellent]
