# What the scholarly indexes know. All of it is made up. A paper with `sections` has an open copy.

- title: Sparse Attention for Long Documents
  authors: [Ines Okafor, Tomas Brandvold]
  year: 2022
  venue: Journal of Text Models
  doi: 10.5555/jtm.2022.031
  cited: 212
  abstract: We restrict attention to a sliding window and a few global tokens.

- title: Sparse Attention Kernels on Small Devices
  authors: [Noor Halvorsen]
  year: 2023
  venue: Workshop on Efficient Inference
  doi: 10.5555/wei.2023.007
  cited: 31
  abstract: Block-sparse kernels halve the latency of attention on phones.
  references: [10.5555/jtm.2022.031]

- title: Sparse Attention Revisited
  authors: [Yusuf Lindqvist, Ada Ferreira]
  year: 2024
  venue: Journal of Text Models
  doi: 10.5555/jtm.2024.118
  arxiv: "2403.99017"
  categories: [cs.CL]
  cited: 9
  abstract: With equal tuning, most sparse patterns perform alike.
  references: [10.5555/jtm.2022.031, 10.5555/wei.2023.007]
  sections:
    Introduction: Sparse patterns are usually compared under unequal budgets for tuning.
    Results: Five of the six patterns end within half a point of each other.

- title: Tidal Rhythms in Harbour Crabs
  authors: [Greta Solheim, Davit Arakel]
  year: 2017
  venue: Coastal Behaviour
  doi: 10.5555/coast.2017.088
  cited: 46
  abstract: Harbour crabs keep a tidal rhythm of activity in still water.

- title: Green Roofs and Summer Heat
  authors: [Livia Ostrander, Kenji Moravec]
  year: 2021
  venue: Urban Air
  doi: 10.5555/uair.2021.204
  pmid: "99100204"
  pmcid: PMC99200204
  cited: 58
  abstract: We measure how planted roofs change the temperature of the rooms below.
  sections:
    Introduction: >-
      Top floors overheat in summer, and planted roofs are often proposed as a remedy. Soil and leaves shade the membrane,
      and water that evaporates from them carries heat away. Most evidence comes from test plots or from simulation,
      where the rooms below are empty and their windows stay shut. Little is known of occupied buildings, in which
      people air their rooms, draw blinds and cook. In this short report we compare lived-in rooms under planted and bare
      roofs through one summer, and ask how much of the effect seen on test plots is left.
    Methods: >-
      We placed loggers under 64 roofs, half of them planted, and read them every ten minutes. Each planted roof was
      paired with a bare one in the same street, on a building of like age, height and insulation. A logger hung on an
      inner wall of the top-floor living room, at head height and out of the sun. Flats with air conditioning were left
      out. Residents noted when they were away, and those days were dropped for both flats of a pair. We took each day's
      highest reading, and averaged the difference within pairs from June to August.
    Results: >-
      Rooms under planted roofs were 1.7 degrees cooler at the daily peak. The difference was largest on clear days after
      rain, and shrank in dry spells as the soil lost its water. At night it all but vanished, since the soil gave back
      some of the heat that it had stored. Older buildings with thin insulation gained the most. The effect is smaller
      than test plots suggest, but it held in nearly every pair.

- title: Moonlight Speeds the Growth of Roof Moss
  authors: [Orin Pellworth]
  year: 2019
  venue: Urban Air
  doi: 10.5555/uair.2019.013
  cited: 4
  retracted: true
  abstract: Moss grew faster on nights with a full moon.
