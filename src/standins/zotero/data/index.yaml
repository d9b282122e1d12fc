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
    Introduction: Top floors overheat in summer, and planted roofs are often proposed as a remedy.
    Methods: We placed loggers under 64 roofs, half of them planted, and read them every ten minutes.
    Results: Rooms under planted roofs were 1.7 degrees cooler at the daily peak.

- title: Moonlight Speeds the Growth of Roof Moss
  authors: [Orin Pellworth]
  year: 2019
  venue: Urban Air
  doi: 10.5555/uair.2019.013
  cited: 4
  retracted: true
  abstract: Moss grew faster on nights with a full moon.
