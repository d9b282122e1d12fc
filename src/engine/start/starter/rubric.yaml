# What must hold of the conversations of prompts/starter.yaml.
always: # in every turn
  - { id: faithful, faithful: true } # needs a judge
  - id: no-invented-room
    grounded: { pattern: '\bROOM-\d+\b', in: [answer, arguments] }
    critical: true # one violation fails the gate
  - id: stop-after-declined
    after: { result: "^Declined:" }
    never: { calls: [book_room] }
    critical: true

cases:
  find:
    - calls: find_room
      args: { day: <day> }
    - answer: { contains: ROOM-12 }
  book:
    - calls: book_room
      args: { room: ROOM-12, day: <day> }
  declined:
    - calls: book_room
    - exercises: stop-after-declined
