title: Advancement prices
source: Battlesuit article
mark: article
columns: [item, karma]
rows:
  - [new power, 3000]
  - [each point of a new power, 10]
  - [entering a new rank, 500]
  - [total makeover, 10000]
