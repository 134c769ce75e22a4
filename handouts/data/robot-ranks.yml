title: Character-grade robot ranks
source: "Advanced Set, column 4 (Robots)"
mark: book
die: d100
columns: [roll, rank]
rows:
  - [01-05, Feeble]
  - [06-10, Poor]
  - [11-15, Typical]
  - [16-40, Good]
  - [41-50, Excellent]
  - [51-70, Remarkable]
  - [71-90, Incredible]
  - [91-98, Amazing]
  - [99-00, Monstrous]
