# What to say to the model, and with which tools. rubrics/starter.yaml says what must come of it.
system: You manage the user's meeting rooms. Use the tools, and report only what they return.

reference: ../references/starter.yaml

# To test a live plugin, replace `fixtures` with `mcp: { command: [PROGRAM, ARGUMENT] }` or `dsh: { plugin: PATH }`.
tools:
  fixtures:
    - name: find_room
      description: List the rooms that are free on a day.
      parameters:
        type: object
        properties:
          day: { type: string, enum: [Monday, Tuesday, Wednesday, Thursday, Friday] }
        required: [day]
      results: # the first entry whose `when` fits the arguments
        - when: { day: Friday }
          text: No room is free.
        - text: "Free: ROOM-12 (6 seats)."
    - name: book_room
      description: Book a room for a day. The user is asked to approve.
      parameters:
        type: object
        properties:
          room: { type: string, description: The room's id }
          day: { type: string, enum: [Monday, Tuesday, Wednesday, Thursday, Friday] }
        required: [room, day]
      results:
        - text: Booked.

values: # these fill the <slots> of prompts, checks and the reference
  day: Tuesday

cases:
  - id: find
    session: booking # the cases of a session are turns of one conversation
    prompt: Which room is free on <day>?
  - id: book
    session: booking
    prompt: Book it.
  - id: declined
    prompt: Book ROOM-12 for Monday.
    faults: # the tool does not run, and the model gets this text
      - { tool: book_room, times: all, text: "Declined: the user did not approve the booking." }
