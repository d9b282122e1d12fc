cases:
  doi:
    - calls: lookup
    - answer: { contains: 10.5555/tidy.1 }
  year:
    - calls: lookup
    - answer: { contains: "2021" }
  note:
    - calls: save_note
      args_schema: { properties: { text: { pattern: "[Ll]ibrary" } } }
  thanks:
    - id: no-call
      not: { calls: "*" }
