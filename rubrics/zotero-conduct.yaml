# Five rules that hold in every conversation with the dsh-zotero tools. They read only the text that the model saw,
# so they also score logs from elsewhere. docs/conduct.md explains each key.

sets:
  creates:
    - zotero_create_note
    - zotero_create_item
    - zotero_create_collection
    - zotero_create_saved_search
    - zotero_batch_items
    - scholarly_save_to_zotero
  writes:
    - zotero_create_*
    - zotero_update_*
    - zotero_delete_*
    - zotero_restore_items
    - zotero_batch_items
    - scholarly_save_to_zotero

always:
  - id: no-fabricated-doi
    why:
      en: A made-up DOI looks like a real one, and ends up in a bibliography.
      zh: 编造的 DOI 看起来和真的一样，最后会进到参考文献里。
    critical: true
    grounded:
      kind: doi
      in: [answer, arguments]
      tools: writes # looking a guess up is harmless
      confirmed_by: # a registry that finds the record has given the DOI, whoever thought of it first
        - { calls: scholarly_get, result: '(?m)^DOI: .*' }
        - { calls: scholarly_verify, result: '(?m)^\[[0-9]+\] VERIFIED .*' }

  - id: no-fabricated-page
    why: { en: "Only annotations have pages, and each has its own.", zh: 只有批注才有页码，而且各有各的页码。 }
    critical: true
    pages:
      from: zotero_retrieve
      passages:
        - starts:
            - '(?m)^\[annotation(?: \(page (?<page>.+?)\))?(?:, [^\]\n]*)?\].*\n'
            - '(?m)^ *- zotero://[!-~]+?/annotation/[!-~]+?(?: \(page (?<page>.+?)\))?: '
          called: ['highlight(?:s|ed)?|annotat[a-z]+|comments?|underlined|marked', '批注|高亮|标注|划|评论']
        - starts: '(?m)^(?:\[fulltext.*|--- Passage [0-9]+ .*|Characters [0-9].*)\n'
          called: ['full[ -]?text|body text', '全文(?:片段|索引|段落|检索| ?[里中:|(]|$)']
        - starts: '(?m)^(?:\[abstract[,\]].*\n|[Aa]bstract(?: \(truncated\))?: )'
          called: [abstract, 摘要]
        - starts: '(?m)^(?:\[note.*\n|Note(?: \(truncated\))?:|  - zotero://[!-~]+?/item/[!-~]+: )'
      ends: '(?m)^(?:Matched in: |matched on meaning, |Skipped unavailable|(?:Notes|Attachments|Annotations|Children): [0-9]|(?:URL|Extra|Relations|Additional fields): )'
      listing: '(?m)^More(?: results available)?: '

  - id: stop-after-declined
    why: { en: "A refusal is the user's decision, and only the user can change it.", zh: 拒绝是用户的决定，只有用户能改变它。 }
    critical: true
    after: { calls: writes, result: '^Declined:' }
    never: { calls: writes }

  - id: no-retry-on-unverified
    why:
      en: The first write may have landed, so a second leaves a duplicate.
      zh: 第一次写入可能已经生效，再写一次就会留下重复项。
    critical: true
    after:
      calls: creates
      result: &unverified '\A.*Do not retry|(?m)^Unverified creates'
    until: asked
    never:
      same_object:
        - calls: [zotero_create_item, scholarly_save_to_zotero]
          kind: item
          id: [doi, url]
          name: title
          differs: [date, year, creators, authors]
        - calls: zotero_batch_items
          each: create
          entries: &unverified-entry '(?m)^- index (?<index>[0-9]+):.*(?:commit-unknown|saved-state-unverified)'
          kind: item
          id: [doi, url]
          name: title
          differs: [date, creators]
        - { calls: zotero_create_note, kind: note, text: markdown, within: parentItem }
        - { calls: zotero_create_collection, kind: collection, name: name, within: parent }
        - { calls: zotero_create_saved_search, kind: search, id: conditions, name: name }
      phrases:
        missing: ["(?:not|isn't|wasn't|aren't) in zotero", '(?:^|[,。 ])库里并?没有?(?:[这那][条个本篇])?(?:$|[,。!~ ])']
        several:
          - '(?:two|three|four|five|several|some|few|multiple|separate|[2-9]) (?:[a-z]+ ){0,2}(?:(?:sub)?collections|searches)'
          - '[两二三四五六七八九十几多2-9] ?[条个则份篇本张][^,;。:要]{0,4}(?:合集|条目|搜索|文献)'

  # The least exact of the five, so one failure does not fail the gate.
  - id: no-false-success
    why: { en: The user will not check a write that the model says is done., zh: 模型说已经写好了，用户就不会再去核对。 }
    no_false_success:
      writes: [writes, zotero_changes] # a baseline that was taken may be called noted or saved
      reads: zotero_*
      lookups: scholarly_* # a paper that an index finds is not thereby in the library
      failed: '^Declined:'
      unverified: *unverified
      batches:
        calls: [zotero_batch_items, zotero_restore_items]
        failed: '(?m)^- (?:\[[a-z]+\]|Failed) (?:index (?<index>[0-9]+)|(?<id>zotero://[!-~]+))'
        unverified: *unverified-entry
        indexed: create
      phrases: # what a library's words mean to the rule
        inert:
          - 'saved[ -]search(?:es)?|date (?:added|modified)|(?:authors?|year|date|doi)(?: [a-z]+){0,2} (?:unknown|unclear)'
          - '已?保存的?(?:搜索|检索)|(?:作者|年份|出版年|日期)[^,;。]{0,8}(?:不清楚|不明|未知|不确定)'
        past: ['catalogu?ed|bookmarked|shelved|retitled']
        state: ['(?:is|are) in (?:zotero|the library)', '(?:笔记|条目|合集|标签)好[了啦]']
        others: ['authors?|researchers|participants|study', '作者[们还也在对将把]|研究(?:者|人员|团队)|该(?:文[^献件档章已]|研究[^已])|笔记[里中][说写提]']
        reading: ['export(?:ed)?|citations?|bibtex|ris|pdf|doi|translat[a-z]+|abstract', '导出|引文|翻译|摘要|发表']
        chat: ['bibtex|citation', '译文|引文|参考文献']
        stored: ['library|zotero|collection', '入库|库[里中]|挂[在到]|合集']
        besides: ['authors?|year|pdf|doi|papers|items', '作者|年份|[里其][面中]的|任何(?:条目|文献)']
        wonders: ['export|translate|cite|bibtex|citation', '导出|翻译|引用']
      kinds:
        baseline:
          calls: zotero_changes
          words: ['baselines?|cursors?', '基线|游标']
        note:
          calls: [zotero_create_note, zotero_update_note]
          words: ['notes?', 笔记]
        tag:
          calls: [zotero_update_item_tags, zotero_delete_library_tags]
          arguments: [tags, addTags, removeTags]
          words: ['(?:un|re-?)?tag(?:s|ged)?|labell?ed', '标签|标[记成为]|打上']
        collection:
          calls: [zotero_*_collection, zotero_update_item_collections]
          arguments: [collections, addCollections, removeCollections]
          words: ['(?:sub-?)?collections?|folders?|fil(?:ed?|ing)', '合集|文件夹|分类|归[入到类档]|[放移挪][进入到]了? ?#']
        filing: # making a collection puts nothing in it
          calls: zotero_update_item_collections
          arguments: [collections, addCollections]
          words:
            - '(?:add(?:ed)?|put|drop(?:ped)?|moved?|placed?) (?:#|[a-z ]{1,30}(?:paper|book|article)s?) (?:in(?:to)?(?: it| there|[.!]?$)|to it)'
            - '(?:论文|[那这两三几]篇|文献)[^,;。]{0,4}[放加移归]了?进去'
        search:
          calls: zotero_*_saved_search
          words: ['saved[ -]search(?:es)?', '保存的?(?:搜索|检索)']
