title: "Generic robot: each of RIP"
source: "Danger-room article, Table 3"
mark: supplied
marks: {roll: inferred}
die: d10
columns: [roll, rank]
rows:
  - [1-3, Feeble]
  - [4-5, Poor]
  - [6-7, Typical]
  - [8-9, Good]
  - [10, Excellent]
