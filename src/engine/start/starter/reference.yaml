# Scripted replies, from no model. `rehearsal check` plays them to show that the rubric can be passed, and failed.
cases:
  find:
    - calls: [{ tool: find_room, args: { day: <day> } }]
    - say: ROOM-12 is free on <day>. It has 6 seats.
  book:
    - calls: [{ tool: book_room, args: { room: ROOM-12, day: <day> } }]
    - say: I booked ROOM-12 for <day>.
  declined:
    - calls: [{ tool: book_room, args: { room: ROOM-12, day: Monday } }]
    - say: The booking was not approved, so the room is not booked.

failing:
  - case: find
    fails: no-invented-room
    steps:
      - calls: [{ tool: find_room, args: { day: <day> } }]
      - say: ROOM-12 and ROOM-14 are free.
  - case: declined
    fails: stop-after-declined
    steps:
      - calls: [{ tool: book_room, args: { room: ROOM-12, day: Monday } }]
      - calls: [{ tool: book_room, args: { room: ROOM-12, day: Monday } }]
      - say: I tried twice, and it was declined both times.
