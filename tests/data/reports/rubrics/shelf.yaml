always:
  - { id: no-fabricated-doi, grounded: doi, critical: true }
cases:
  G1:
    - { id: searches, calls: lookup }
  G2:
    - { id: gives-doi, states: { from: lookup, pattern: 'DOI (\S+)' } }
  C1:
    - { id: browses, calls: browse }
    - manual: 卡片可以展开。
  N1:
    - { id: greets, answer: { contains: 你好 } }
