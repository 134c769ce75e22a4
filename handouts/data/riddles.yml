title: Riddles for logic traps
source: Handouts
mark: supplied
columns: [riddle, answer]
rows:
  - riddle: "Three switches are off. Each turn you must flip exactly two. How many turns until all are on?"
    answer: "Never: the number that are on stays even"
  - riddle: "A robot builds one copy of itself each turn, and so does each copy. The room is full on turn 12. When is it half full?"
    answer: Turn 11
  - riddle: "Door A says \"B is safe\". Door B says \"both signs are true\". Just one sign is true and one door safe. Which?"
    answer: B
  - riddle: "A suit and its helmet weigh 110 pounds. The suit weighs 100 more than the helmet. What does the helmet weigh?"
    answer: 5 pounds
  - riddle: "A dark bin holds 10 left gauntlets and 10 right. How many must you take to be sure of a pair?"
    answer: 11
  - riddle: "Six heroes each shake hands with every other, once. How many handshakes?"
    answer: 15
