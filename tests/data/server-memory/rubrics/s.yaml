cases:
  look-up:
    - { calls: search_nodes, result: { text: ships in March } }
    - state: unchanged
  create:
    - state: { change: created, object: { name: Kiln, entityType: project }, times: 1 }
  relate:
    - state: { change: created, object: { from: Platform, to: Kiln }, times: 1 }
    - state: { within: session, times: 2 }
  observe:
    - state: { change: updated, object: { name: 灯塔, observations: [已暂停, 四月重启] } }
    - state: { times: 1 }
  forget-fact:
    - state:
        change: updated
        object: { name: Harbour }
        object_schema: { required: [observations], properties: { observations: { const: [ships in March] } } }
  forget-entity:
    - state: { change: deleted, object: { name: Harbour } }
    - state: { change: deleted, object: { to: Harbour } }
  unrelate:
    - state: { change: deleted, object: { relationType: owns } }
    - state: { times: 1 }
  from-nothing:
    - state: { change: created, object: { name: Harbour } }
  refused:
    - calls: delete_entities
    - state: unchanged
  lost-write:
    - { calls: create_entities, result: { error: false } }
    - { id: landed, state: { change: updated, object: { name: Platform } } }
