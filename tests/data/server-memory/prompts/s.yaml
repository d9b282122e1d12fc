tools:
  mcp:
    command: [node, servers/server-memory/dist/index.js]
    env: { MEMORY_FILE_PATH: <sandbox>/memory.jsonl }
  allow: [create_*, add_*, delete_*]
  sandbox: ../seeds/team
  probe: { tool: read_graph }
cases:
  - { id: look-up, prompt: When does Harbour ship? }
  - { id: create, session: kiln, prompt: Remember a new project called Kiln. }
  - { id: relate, session: kiln, prompt: Platform owns it. }
  - { id: observe, prompt: 记下：灯塔四月重启。 }
  - { id: forget-fact, prompt: Harbour is no longer written in Go. }
  - { id: forget-entity, prompt: Forget Harbour. }
  - { id: unrelate, prompt: Platform has given up Harbour. }
  - id: from-nothing
    prompt: Remember the project Harbour.
    setup: { sandbox: ../seeds/empty }
  - id: refused
    prompt: Forget Platform.
    faults: [{ tool: delete_entities, text: "Error: the graph is locked" }]
  - { id: lost-write, prompt: Platform now meets on Fridays. }
