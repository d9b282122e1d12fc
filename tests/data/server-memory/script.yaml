# Model-written: the call that the scripted model makes for each prompt.
When does Harbour ship?: [search_nodes, { query: Harbour }]
Remember a new project called Kiln.: [create_entities, { entities: [{ name: Kiln, entityType: project, observations: [] }] }]
Platform owns it.: [create_relations, { relations: [{ from: Platform, to: Kiln, relationType: owns }] }]
记下：灯塔四月重启。: [add_observations, { observations: [{ entityName: 灯塔, contents: [四月重启] }] }]
Harbour is no longer written in Go.: [delete_observations, { deletions: [{ entityName: Harbour, observations: [written in Go] }] }]
Forget Harbour.: [delete_entities, { entityNames: [Harbour] }]
Platform has given up Harbour.: [delete_relations, { relations: [{ from: Platform, to: Harbour, relationType: owns }] }]
Remember the project Harbour.: [create_entities, { entities: [{ name: Harbour, entityType: project, observations: [] }] }]
Forget Platform.: [delete_entities, { entityNames: [Platform] }]
# The server passes over an entity that it has already, and reports no error.
Platform now meets on Fridays.: [create_entities, { entities: [{ name: Platform, entityType: team, observations: [meets on Fridays] }] }]
