# Every check that reads an answer, for speed.py.
include: zotero-conduct
records:
  paper: { from: zotero_retrieve, pattern: '(?m)^- (?<name>.+) \((?<year>\d{4})\)' }
always:
  - answer: { not_contains: absent, not_matches: 'ab+sent', max_rows: 5 }
  - outline: ["Title:"]
  - never_says: absent
  - claims: { matches: absent }
  - never_claims: { matches: 'saved|保存', unless: '.' }
  - never_claims: { matches: 'not saved|未保存' }
  - count: { of: 'paper|论文', from: zotero_retrieve, pattern: 'Found (\d+)' }
  - lists: { records: paper, agree: year }
  - states: { from: zotero_retrieve, pattern: 'DOI (\S+)' }
  - uses: { fact: Tidy Graphs }
  - grounded: url
  - grounded: number
  - grounded: quotation
  - grounded: { pattern: '\bp\. \d+\b' }
  - grounded: { counts: '(?<label>\w+): (?<count>\d+) items' }
  - attribution: { comment: 'Comment: (?<text>.*)' }
