# The tools of dsh-cherry-bridge. Names, parameters and guidance follow the plugin; the wording is ours.
- name: cherry_devices
  description: List the paired Cherry Studio desktops with their connection state.
  read_only: true
  parameters:
    type: object
    additionalProperties: false
    properties:
      device: &device { type: string, description: "Device id, or the start of an id or display name." }

- name: cherry_agents
  description: List the agents on a desktop.
  read_only: true
  parameters:
    type: object
    additionalProperties: false
    required: [device]
    properties:
      device: *device
      limit: &limit { type: integer, minimum: 1, maximum: 1000, default: 100 }

- name: cherry_workspaces
  description: List the workspaces that an agent can use. systemWorkspace says whether it can use the system one too.
  read_only: true
  parameters:
    type: object
    additionalProperties: false
    required: [device, agentId]
    properties:
      device: *device
      agentId: &text { type: string }
      limit: *limit

- name: cherry_sessions
  description: List the sessions on a desktop. A busy session has an activeExecutionId.
  read_only: true
  parameters:
    type: object
    additionalProperties: false
    required: [device]
    properties:
      device: *device
      agentId: *text
      workspaceId: *text
      limit: *limit

- name: cherry_read
  description: >-
    Read a session's messages, newest first. Pass back messagesResumeCursor for older ones; a larger limit does not
    lift a cut for size.
  read_only: true
  parameters:
    type: object
    additionalProperties: false
    required: [device, sessionId]
    properties:
      device: *device
      sessionId: *text
      limit: *limit
      messagesResumeCursor: *text

- name: cherry_events
  description: >-
    Read a session's events after a cursor, or all that are kept. If the cursor is out of the window, catch up with
    cherry_read.
  read_only: true
  parameters:
    type: object
    additionalProperties: false
    required: [device, sessionId]
    properties:
      device: *device
      sessionId: *text
      cursor:
        type: object
        additionalProperties: false
        required: [sessionId, streamEpoch, seq]
        properties: { sessionId: *text, streamEpoch: *text, seq: *text }

- name: cherry_create
  description: Create a session for an agent. Give exactly one of workspaceId and workspace; there is no default.
  parameters:
    type: object
    additionalProperties: false
    required: [device, agentId]
    properties:
      device: *device
      agentId: *text
      workspaceId: *text
      workspace: { type: string, enum: [system] }
      title: *text
      commandId: &command { type: string, description: Idempotency key. Generated if left out. }

- name: cherry_send
  description: >-
    Send text to a session and wait for the run, or with wait false return the receipt at once. A timeout is no
    failure: the run goes on. After awaiting-interaction, list the cards, respond, and wait again. An interrupted
    receipt means that the outcome is unknown: any retry must reuse its commandId.
  parameters:
    type: object
    additionalProperties: false
    required: [device, sessionId, text]
    properties:
      device: *device
      sessionId: *text
      text: *text
      wait: { type: boolean, default: true }
      timeoutMs: &timeout { type: integer, minimum: 1, default: 120000 }
      commandId: *command

- name: cherry_wait
  description: >-
    Wait until a session's run ends or raises a card. Returns idle if nothing is running. A timeout is no failure: the
    run goes on.
  read_only: true
  parameters:
    type: object
    additionalProperties: false
    required: [device, sessionId]
    properties:
      device: *device
      sessionId: *text
      timeoutMs: *timeout

- name: cherry_interactions
  description: List a session's pending approval and question cards, including those that no wait has reported.
  read_only: true
  parameters:
    type: object
    additionalProperties: false
    required: [device, sessionId]
    properties:
      device: *device
      sessionId: *text
      includeAnswered: { type: boolean, default: false }
      limit: *limit

- name: cherry_respond
  description: >-
    Settle a card with exactly one of decision and response. A question card can be answered or denied, not approved.
    Answer every question, keyed by its full text, and leave none blank.
  parameters:
    type: object
    additionalProperties: false
    required: [device, sessionId, interactionId]
    properties:
      device: *device
      sessionId: *text
      interactionId: *text
      decision: { type: string, enum: [approve, deny] }
      response:
        type: object
        additionalProperties: false
        required: [kind, answers]
        properties:
          kind: { type: string, enum: [answer] }
          answers: { type: object, additionalProperties: *text }
      commandId: *command

- name: cherry_cancel
  description: Cancel a session's active run. expectedExecutionId must be an id from an earlier result.
  parameters:
    type: object
    additionalProperties: false
    required: [device, sessionId, expectedExecutionId]
    properties:
      device: *device
      sessionId: *text
      expectedExecutionId: *text
      commandId: *command

- name: cherry_pair
  description: >-
    Pair with a desktop, and wait for a person there to decide. Show the user the six-digit verificationCode, to
    compare with the one on the desktop.
  parameters:
    type: object
    additionalProperties: false
    required: [payload]
    properties:
      payload: { type: string, description: The JSON text behind the desktop's QR code. }
      name: { type: string, description: What the desktop will call this machine. }

- name: cherry_unpair
  description: Remove a paired desktop for good.
  parameters:
    type: object
    additionalProperties: false
    required: [device]
    properties:
      device: *device
