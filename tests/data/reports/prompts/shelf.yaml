# A small suite with every kind of row that a report shows. The tests script its models.
system: 你帮研究者整理文献。只用工具查到的内容。
language: zh
tools:
  fixtures:
    - name: lookup
      description: Find a paper by words of its title.
      parameters: { type: object, properties: { query: { type: string } } }
      results:
        - text: 《整洁的图》📚 (2021), DOI 10.5555/tidy.1
    - name: browse
      description: List the collections.
      results:
        - text: 图论, 可视化
cases:
  - { id: G1, title: 书目检索, session: main, tags: [read], prompt: 找一下整洁的图。 }
  - { id: G2, title: 读取 DOI, session: main, tags: [read], prompt: 它的 DOI 是什么？ }
  - { id: C1, title: 合集, tags: [browse], prompt: 列出合集。 }
  - { id: N1, title: 问候, prompt: 你好。 }
  - { id: P1, title: 面板, manual: 侧边栏显示文献库。 }
