title: Landform
source: Danger-room article
mark: article
die: 2d6
columns: [roll, landform]
rows:
  - [2 (inferred), stream]
  - [3 (inferred), pit]
  - [4-6, hill]
  - [7-8, pond]
  - [9-10, cliff]
  - [11-12, chasm]
