title: "Disaster progress, from the fourth turn"
source: Danger-room article
mark: article
die: d10
columns: [roll, progress]
rows:
  - [1-5, as before]
  - [6-8, halts]
  - [9-10, retreats]
