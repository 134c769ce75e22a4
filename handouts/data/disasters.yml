title: Disasters
source: Danger-room article
mark: article
columns: [name, spread, effects, hazards]
rows:
  - name: Volcano
    spread: normal
    effects: Blinding ash and flowing lava.
    hazards: "Typical force, Incredible heat, Remarkable poison gas"
  - name: Forest fire
    spread: normal
    effects: "Blinding smoke. The heat rises 1CS a turn, up to Amazing."
    hazards: "Typical rising heat, Excellent poison gas"
  - name: Nuclear explosion
    spread: instant
    effects: The radiation is optional.
    hazards: "Remarkable force, Amazing heat, Amazing radiation"
  - name: Monsoon
    spread: normal
    effects: "Wind, debris and water."
    hazards: Excellent edged
  - name: Sea wave
    spread: triple
    effects: A wall of water that never halts or retreats.
    hazards: Amazing force
  - name: Blizzard
    spread: normal
    effects: Blinding snow.
    hazards: "Remarkable cold, Excellent edged"
