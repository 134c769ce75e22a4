title: Power rank
source: "Battlesuit article, Table 2"
mark: article
die: d100
columns: [roll, rank]
rows:
  - [01-05, Feeble]
  - [06-10, Poor]
  - [11-20, Typical]
  - [21-40, Good]
  - [41-55, Excellent]
  - [56-80, Remarkable]
  - [81-95, Incredible]
  - [96-00, Amazing]
