title: "Generic robot: each of FASE"
source: "Danger-room article, Table 2"
mark: supplied
marks: {roll: inferred}
die: d10
columns: [roll, rank]
rows:
  - [1, Typical]
  - [2-3, Good]
  - [4-5, Excellent]
  - [6-7, Remarkable]
  - [8, Incredible]
  - [9, Amazing]
  - [10, Monstrous]
