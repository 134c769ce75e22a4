title: Talent within its group
source: Advanced Set
mark: book
die: d10
columns: [roll, weapon, fighting, professional, scientific, mystic, other]
rows:
  - [1, Guns, Martial Arts A, Medicine, Chemistry, Trance, Artist]
  - [2, Guns, Martial Arts B, Law, Chemistry, Trance, Artist]
  - [3, Thrown Weapons, Martial Arts C, Pilot, Biology, Mesmerism and Hypnosis, Languages]
  - [4, Thrown Weapons, Martial Arts D, Military, Biology, Mesmerism and Hypnosis, Languages]
  - [5, Thrown Weapons, Martial Arts E, Business/Finance, Geology, Mesmerism and Hypnosis, First Aid]
  - [6, Bows, Wrestling, Journalism, Geology, Sleight of Hand, First Aid]
  - [7, Blunt Weapons, Thrown Objects, Engineering, Genetics, Sleight of Hand, Repair/Tinkering]
  - [8, Blunt Weapons, Tumbling, Crime, Archeology, Resist Domination, Repair/Tinkering]
  - [9, Sharp Weapons, Acrobatics, Psychiatry, Physics, Resist Domination, Trivia]
  - [10, Martial Arts Weapons, Acrobatics, Detective/Espionage, Electronics, Occult Lore, Trivia]
