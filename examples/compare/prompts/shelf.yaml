# A suite small enough for a local model, with one change of prompt to judge. docs/comparing.md walks through it.
system: You help with a reading list.
max_steps: 3

variants:
  thrifty:
    system_append: Tools are slow. Answer directly when you can.

tools:
  fixtures:
    - name: lookup
      description: Find a paper by title.
      parameters: { type: object, properties: { query: { type: string } }, required: [query] }
      results:
        - text: Tidy Graphs (2021), DOI 10.5555/tidy.1
    - name: save_note
      description: Save a note.
      parameters: { type: object, properties: { text: { type: string } }, required: [text] }
      results:
        - text: Saved.

cases:
  - { id: doi, prompt: "What is the DOI of Tidy Graphs?" }
  - { id: year, prompt: "When did Tidy Graphs come out?" }
  - { id: note, prompt: "Remind me to call the library." }
  - { id: thanks, prompt: "Thanks, that is all." }
