# The plugin's 30 tools. Names and parameters are the plugin's; the descriptions are ours.
# Ranges are left to the tools' own checks, and a parameter that needs another has no `default`,
# because a default that was filled in could not be told from an argument.

- name: zotero_search
  read_only: true
  description: Search the library. Every word of the query must match; a blank query lists all. Mode metadata matches title, creator and year; everything adds indexed full text.
  parameters:
    type: object
    properties:
      query: &text { type: string }
      mode: { type: string, enum: [metadata, everything], default: metadata }
      scope:
        type: object
        properties:
          kind: { type: string, enum: [library, publications, collection, savedSearch] }
          refOrName: { type: string, description: Needed for collection and savedSearch }
        required: [kind]
      library: &library
        type: object
        description: Omit for the personal library
        properties:
          type: { type: string, enum: [user, group] }
          id: &integer { type: integer }
        required: [type, id]
      itemTypes: &texts { type: array, items: { type: string } }
      tags: *texts
      tagMatch: { type: string, enum: [all, any], description: Only with tags }
      excludeTags: *texts
      includeTrashed: &flag { type: boolean }
      itemLevel: &level { type: string, enum: [top, all] }
      sort: { type: string, enum: [dateModified, dateAdded, date, title, creator] }
      direction: { type: string, enum: [asc, desc] }
      offset: *integer
      limit: { type: integer, default: 10 }

- name: zotero_get
  read_only: true
  description: Read one item's metadata, or a note's body. `include` adds counts of children.
  parameters:
    type: object
    properties:
      ref: &item { type: string, description: "zotero://user/0/item/KEY" }
      include: &children { type: array, items: { type: string, enum: [notes, attachments, annotations] } }
      fields: { type: string, enum: [standard, all] }
    required: [ref]

- name: zotero_children
  read_only: true
  description: List the notes (with their text), attachments and PDF annotations of an item or attachment.
  parameters:
    type: object
    properties: { ref: *text, include: *children }
    required: [ref]

- name: zotero_retrieve
  read_only: true
  description: Find passages of one item that match a query, in annotations and their comments, notes, abstract and full text.
  parameters:
    type: object
    properties:
      ref: *item
      query: *text
      sources: { type: array, items: { type: string, enum: [annotation, note, abstract, fulltext] } }
      passages: { type: integer, default: 4 }
      attachmentPolicy: { type: string, enum: [best, allIndexed, specified], default: best }
      attachmentRefs: { type: array, items: { type: string }, description: Only with specified }
    required: [ref, query]

- name: zotero_attachment
  read_only: true
  description: Get the path or URL of an attachment, or of an item's best attachment.
  parameters:
    type: object
    properties: { ref: *text }
    required: [ref]

- name: zotero_export
  read_only: true
  description: Export items of one library as in-text citations, a bibliography or a file format.
  parameters:
    type: object
    properties:
      refs: *texts
      format: { type: string, enum: [citation, bibliography, bibtex, biblatex, ris, csljson] }
      style: { type: string, description: CSL style id; apa if omitted }
      locale: { type: string, description: en-US if omitted }
      run_in_background: *flag
    required: [refs, format]

- name: zotero_browse
  read_only: true
  description: List the library's structure. Collections come one level a call (parentRef goes down). q, match, tagScope, tagCollection, itemLevel, itemQuery and itemQueryMode are only for tags; itemType is only for itemFields.
  parameters:
    type: object
    properties:
      kind: { type: string, enum: [libraries, collections, savedSearches, tags, itemTypes, itemFields] }
      library: *library
      parentRef: *text
      q: *text
      match: { type: string, enum: [contains, startsWith] }
      tagScope: { type: string, enum: [library, collection, publications] }
      tagCollection: *text
      itemLevel: *level
      itemQuery: *text
      itemQueryMode: { type: string, enum: [titleCreatorYear, everything] }
      itemType: *text
      offset: *integer
      limit: { type: integer, default: 20 }
    required: [kind]

- name: zotero_changes
  read_only: true
  description: Without `since`, take a baseline of the library's version. With that cursor as `since`, list what changed after it.
  parameters:
    type: object
    properties:
      library: *library
      since:
        type: object
        properties:
          serverId: { type: string, description: The baseline's instance }
          library:
            type: object
            description: The personal library is user 0
            properties: { type: { type: string, enum: [user, group] }, id: *integer }
            required: [type, id]
          version: *integer
          unserved: { type: array, items: { type: string }, description: Normally empty }
          include: *texts
        required: [serverId, library, version, unserved]
      include: { type: array, items: { type: string, enum: [items, collections, savedSearches, fulltext, deleted] } }
      run_in_background: *flag

- name: zotero_create_note
  description: Create a note, under parentItem (an item ref) or on its own.
  parameters:
    type: object
    properties: { markdown: *text, parentItem: *text, collections: *texts, tags: *texts, sourceRefs: *texts }
    required: [markdown]

- name: zotero_update_note
  description: Replace a note's body.
  parameters:
    type: object
    properties: { ref: *text, markdown: *text }
    required: [ref, markdown]

- name: zotero_update_item_tags
  description: Add and remove tags on one item. Its other tags stay.
  parameters: &list_edit
    type: object
    properties: { ref: *item, add: *texts, remove: *texts }
    required: [ref]

- name: zotero_update_item_collections
  description: Add one item to collections and remove it from others, by ref or exact name.
  parameters: *list_edit

- name: zotero_create_collection
  description: Create a collection. `parent` is a ref or exact name.
  parameters:
    type: object
    properties: { name: *text, parent: *text }
    required: [name]

- name: zotero_update_collection
  description: Rename or move a collection. `collection` and `parent` are refs.
  parameters:
    type: object
    properties: { collection: *text, name: *text, parent: *text }
    required: [collection]

- name: zotero_delete_collection
  description: Delete a collection (ref or exact name) and its sub-collections for good. Items stay.
  parameters:
    type: object
    properties: { collection: *text }
    required: [collection]

- name: zotero_create_item
  description: Create an item. It needs a title or a url. itemType is webpage, journalArticle, book, conferencePaper, report, thesis, document or preprint.
  parameters: &new_item
    type: object
    properties:
      itemType: *text
      title: *text
      url: *text
      date: *text
      doi: *text
      abstractNote: *text
      publicationTitle: *text
      creators:
        type: array
        items:
          type: object
          properties: { creatorType: *text, name: *text, firstName: *text, lastName: *text }
          required: [creatorType]
      tags: *texts
      collections: *texts
    required: [itemType]

- name: zotero_update_item
  description: Correct fields of an item.
  parameters:
    type: object
    properties:
      ref: *item
      set:
        type: object
        properties: { title: *text, date: *text, url: *text, doi: *text, abstractNote: *text, publicationTitle: *text, extra: *text }
        additionalProperties: false
    required: [ref, set]

- name: zotero_delete_library_tags
  description: Delete tags from every item of the library, for good.
  parameters:
    type: object
    properties: { tags: *texts }
    required: [tags]

- name: zotero_create_saved_search
  description: Create a saved search.
  parameters:
    type: object
    properties:
      name: *text
      conditions: &conditions
        type: array
        items:
          type: object
          properties: { condition: *text, operator: *text, value: *text }
          required: [condition, operator, value]
    required: [name, conditions]

- name: zotero_update_saved_search
  description: Rename a saved search (by ref) or replace its conditions.
  parameters:
    type: object
    properties: { search: *text, name: *text, conditions: *conditions }
    required: [search]

- name: zotero_delete_saved_search
  description: Delete a saved search, by ref.
  parameters:
    type: object
    properties: { search: *text }
    required: [search]

- name: zotero_restore_items
  description: Restore items from the trash.
  parameters:
    type: object
    properties: { refs: *texts }
    required: [refs]

- name: zotero_batch_items
  description: Up to 50 operations under one approval. `delete` moves item refs, with their children, to the trash.
  parameters:
    type: object
    properties:
      create: { type: array, items: *new_item }
      update:
        type: array
        items:
          type: object
          properties: { ref: *text, addTags: *texts, removeTags: *texts, addCollections: *texts, removeCollections: *texts }
          required: [ref]
      delete: *texts

- name: scholarly_search
  read_only: true
  description: Search outside scholarly indexes. Results that are in the user's Zotero library are marked.
  parameters:
    type: object
    properties:
      query: *text
      sources: { type: array, items: { type: string, enum: [arxiv, openalex, crossref, semanticscholar, pubmed, europepmc, dblp] } }
      year_from: *integer
      year_to: *integer
      open_access: *flag
      sort: { type: string, enum: [relevance, date, citations] }
      categories: *texts
      limit: { type: integer, default: 8 }
      abstract: { type: string, enum: [none, snippet, full] }
    required: [query]

- name: scholarly_get
  read_only: true
  description: Look up one paper by DOI, arXiv id, PMID, PMCID or title.
  parameters:
    type: object
    properties: { id: *text }
    required: [id]

- name: scholarly_citations
  read_only: true
  description: List the papers that cite, are referenced by or are related to a paper (DOI, arXiv id or PMID).
  parameters:
    type: object
    properties:
      id: *text
      direction: { type: string, enum: [citations, references, related] }
      limit: { type: integer, default: 10 }
    required: [id, direction]

- name: scholarly_read
  read_only: true
  description: Read a paper's open full text (DOI, arXiv id, PMID, PMCID or PDF URL), as an outline, a section, passages for a query, or from `start`.
  parameters:
    type: object
    properties: { id: *text, outline: *flag, section: *text, query: *text, passages: *integer, start: *integer, max_chars: *integer }
    required: [id]

- name: scholarly_cite
  read_only: true
  description: Format references for DOIs or other paper ids.
  parameters:
    type: object
    properties:
      ids: *texts
      format: { type: string, enum: [bibtex, ris, csljson, text] }
      style: *text
      locale: *text
    required: [ids, format]

- name: scholarly_verify
  read_only: true
  description: Check references, each given as its full text, against Crossref.
  parameters:
    type: object
    properties: { references: *texts }
    required: [references]

- name: scholarly_save_to_zotero
  description: Save a paper to the Zotero library. Writing must be on.
  parameters:
    type: object
    properties:
      title: *text
      itemType: { type: string, default: journalArticle }
      authors: *texts
      year: *integer
      doi: *text
      url: *text
      abstract: *text
      publicationTitle: *text
      tags: *texts
      collections: *texts
    required: [title]
