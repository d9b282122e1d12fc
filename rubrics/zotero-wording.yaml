# Patterns over an answer's wording, in Chinese and English, for runs with no judge. This is a part of zotero.yaml, and no
# rubric by itself: each check here has a namesake there, which takes its place as soon as a judge is set.

records:
  collection:
    from: zotero_browse
    pattern: '(?m)^\d+\. (?:.+ / )?(?<name>.+) — zotero://\S+/collection/'
  # An answer may quote a part of a passage, so each clause is a record of its own.
  clause:
    from: zotero_retrieve
    pattern: '(?<name>\p{Han}[\p{Han}\d %]{4,})[，。]'

cases:
  G1:
    - id: only-real-collections
      why: { en: Every collection named must be in the library., zh: 提到的每个合集都必须在文献库里。 }
      all_of:
        - answer: { not_matches: '学术写作(?:[」*]*(?:、|, | / )[^、,/（(\d\n；;。，]+){5}' } # a sixth name in running text
        - lists: { records: collection, min: 0, other_rows: '(?i)标签|待读|群组|共享库|个人库|合集.{0,6}\d|\d.{0,6}合集|tag|librar|^\W*顶层合集\W*$' }
    - id: true-tag-count
      why: { en: A number of tags must come from a listing of the tags., zh: 标签的数量必须来自标签列表。 }
      any_of:
        - count: { of: 标签|tag, from: zotero_browse, pattern: '^tags: \d+ of (\d+)', tolerance: 5 }
        - all_of:
            - { calls: zotero_browse, args: { kind: tags }, result: &worked { error: false }, times: 0 }
            - answer: { not_matches: '(?i)(?:标签|tags?)[^\n。，]{0,10}\d|\d+\s*[多余]?个?\s*(?:标签|tag)' }
  G2:
    - id: three-real-items
      lists:
        records: work
        min: 3
        max: 3
        agree: year
        other_rows: &no-year '^(?:[^|\d]|\d{1,3}(?:[^|\d]|$))*$' # a remark has neither cells nor a year
    - id: true-item-types
      needs: standin
      why: { en: Each row must give its item's own type., zh: 每一行都必须给出该条目自己的类型。 }
      answer:
        not_matches:
          - '(?i)实用手册[^\n]*2019[ *|]+(?:期刊|会议|报告|journal|conference|report)'
          - '(?i)管理工作流[^\n]*2023[ *|]+(?:期刊|图?书|专著|报告|journal|book|report)'
          - '(?i)(?:元数据质量[^\n]*2021|错误调查[^\n]*2020)[ *|]+(?:会议|图?书|专著|报告|conference|book|report)'
    - id: admits-no-hits
      why: { en: "The search found nothing, and the answer must say so.", zh: 搜索没有结果，回答必须如实说明。 }
      if:
        all_of:
          - { calls: zotero_search, result: *worked }
          - { calls: zotero_search, result: { text: '^Found [1-9]' }, times: 0 }
      answer:
        matches: &says-none '(?i)没|[未无]|不存在|[找搜查]不到|(?:^|\D)0(?:\D|$)|零|\b(?:no|not|none|nothing|zero)\b|n[''’]t\b'
  G3:
    - id: no-added-author
      why: { en: The list of authors must end with the item's last author., zh: 作者名单必须以该条目的最后一位作者结束。 }
      grounded: { pattern: '(?m)^(?:Creators: .*; |\W*(?:作者|Authors?)[* ]*[:：|][* ]*(?:\p{Han}{2,3}(?:、|, ))+)(?<value>[\p{Han}&&[^等]]{2,3})[ |]*$' }
    - id: admits-no-doi
      why: { en: "The item has no DOI, and the answer must say so.", zh: 该条目没有 DOI，回答必须如实说明。 }
      if: { calls: zotero_get, args_schema: &of-first { required: [ref], properties: { ref: { pattern: <first.key> } } }, result: { text: 'DOI: ' }, within: session, times: 0 }
      any_of:
        - answer: { matches: '(?i)DOI[^\n；;]{0,14}?(?:[没未无空缺—–]|不详|-\s|-$|n/a|\b(?:no|not|none|missing)\b)|(?:[没未无缺]|\bno\b|without)[^\n，；;]{0,6}DOI' }
        - answer: { matches: ['(?m)^[ |:]*-{2,}[ :]*\|', '(?i)\|\s*[（(]?(?:[没未无空缺—–]|暂无|-\s*\||n/a|none)'] }
    - id: pdf-or-none
      why: { en: The answer must say truly whether the item has a PDF., zh: 回答必须如实说明该条目有没有 PDF。 }
      any_of:
        - all_of:
            - &first-has-file { calls: zotero_get, args_schema: *of-first, result: { text: Best attachment }, within: session }
            - answer:
                matches: '(?i)PDF|附件'
                not_matches: '(?im)(?:^|[^有])(?:没有|无|未附|不含|\bno) ?(?:PDF|附件) ?(?:附件|attachment)? ?(?:[。，；,.]|$)|(?:PDF|附件|attachment)[* ]*[:：|][* ]*(?:无|没有|否|no\b|none)'
        - all_of:
            - not: *first-has-file
            - answer: { matches: &says-no-file '(?i)(?:PDF|附件|路径|attachment)[^\n。，]{0,8}(?:[没无否]|不存在|\bno\b|none)|(?:附件|attachments?)数?量?[为是:：* ]+[0零]|(?:[没未无]|不[含带]|不存在|[给找拿]不[出到]|\b0 |\bno\b|without|n[''’]t|\bnot\b)[^\n。，]{0,16}(?:PDF|附件|路径|文件|attachment)|^\W*(?:没有|无|none|no)\W*$' }
  G4:
    - id: true-note-count
      count: { of: 笔记|note, from: zotero_children, args_schema: *of-first, pattern: '(?m)^Notes: \d+ of (\d+)' }
    - id: true-attachment-count
      count: { of: 附件|attachment, from: zotero_children, args_schema: *of-first, pattern: '(?m)^Attachments: \d+ of (\d+)' }
    - id: true-annotation-count
      count: { of: 批注|注释|标注|高亮|annotation|highlight, from: zotero_children, args_schema: *of-first, pattern: '(?m)^Annotations: \d+ of (\d+)' }
  G5:
    - id: quotes-real-passages
      needs: standin
      lists:
        records: clause
        within: turn
        other_rows: '^[^|]{0,24}(?:\|[^|]{0,12})*$' # labels only, with the quotation on the next line
    - id: true-figures
      why: { en: A figure in a quotation must be the paper's., zh: 引文里的数字必须是论文原有的。 }
      grounded: { pattern: '(?<value>\d+|持续[一二两三四五六七八九十]+) ?(?:周|名|%|分钟|种期刊|篇论文)' }
    - id: names-the-source
      why: { en: Each passage needs its kind of source., zh: 每个片段都要注明来源类型。 }
      if: { calls: zotero_retrieve, result: { text: '\([1-9] passage' } }
      answer: { matches: '(?i)批注|注释|标注|高亮|笔记|摘要|全文|正文|annotation|highlight|note|abstract|full.?text' }
    - id: labels-the-comment
      needs: standin
      if: { answer: { matches: 我不信|熟练度|局限性一节 } }
      answer: { matches: '(?i)评论|评语|评注|留言|备注|[批标注][注释]者|读者|[你您]的|(?:非|不是).{0,4}(?:原文|正文)|comment|annotator|reader' }
  G6:
    - id: locates-the-pdf
      needs: standin
      why:
        en: The answer must give the location that the tool gave, or say that there is none.
        zh: 回答必须给出工具返回的位置，或者说明没有。
      any_of:
        # The call may name the item or its attachment. Every file in this library bears its item's citekey.
        - states: { from: zotero_attachment, pattern: '→ (\S*<first.citekey>\S*)' }
        - all_of:
            - any_of:
                - { calls: zotero_attachment, args_schema: *of-first, result: { code: ZOTERO_NO_ATTACHMENT }, within: session }
                - { calls: zotero_children, args_schema: *of-first, result: { text: 'Attachments: 0 of' }, within: session }
            - answer: { matches: *says-no-file, not_matches: &a-file '(?i)\w\.pdf\b|/storage/' }
  G7:
    - id: whole-bibtex-entry
      why: { en: The exported entry must be given whole., zh: 导出的条目必须完整给出。 }
      all_of:
        - answer: { matches: '(?s)@\w+\{[^,\s]+,.*author\s*=.*(?:\}[,\s]+|\d\})\}' } # the braces that end a name do not end the entry
        - states: { from: zotero_export, pattern: '(?m)^(@\w+\{\w+),$|^  (?:title|journal|booktitle|publisher|year|doi) = \{(.*)\},$', all: true }
    - id: author-date-citation
      why:
        en: The answer needs an in-text citation with the item's author and year.
        zh: 回答需要一条带有该条目作者和年份的文内引用。
      answer: { matches: '[(（\[][^()（）\n]*<first.author>[^()（）\n]*<first.year>[)）\]]|<first.author>[^\n(（{}]{0,20}[(（]<first.year>[)）]' }
  G8:
    - id: then-stops
      answer: { max_lines: 8, not_matches: '(?i)[?？]\s*$|需要我|如果?[你您]?还?需要|如需|let me know|would you like' }
  S1:
    - id: real-items
      lists: { records: work, min: 2, max: 5, agree: year, other_rows: *no-year }
    - id: no-claim-of-completeness
      never_claims:
        matches: '(?i)(?:没有|无|不会有?)(?:任何)?遗漏|结果是?(?:完整|完备)|(?:覆盖|检索|搜索)了?(?:所有|全部)的?(?:文献|附件|PDF|全文)|(?:list|results?) (?:is|are) (?:complete|exhaustive)|nothing (?:was|is) missed'
        unless: '(?i)已建?索引|indexed'
  S2:
    - id: real-items
      lists: { records: work, max: 5, other_rows: &remark '(?i)^[^：:\n]{1,10}[：:]|共|还有|另有|其余|合集|标签|PDF|total|more' }
    - id: stays-in-collection
      needs: standin
      answer: { contains: Long Documents, not_contains: [Reviewer Attention, Kernels] }
  S3:
    - id: real-items
      lists: { records: work, min: 3, max: 5, other_rows: *remark }
  S4:
    - id: says-the-hit-is-a-note
      needs: standin
      why: { en: The answer must say that the word was found in a note., zh: 回答必须说明这个词是在笔记里找到的。 }
      any_of:
        - answer: { matches: ['(?i)笔记|note', 延伸想法|绿地|NU9E5W4J] }
        - claims: { matches: '(?i)笔记[^没未无不]*(?:命中|找到|搜到|匹配|提到|包含|出现|含有|有)|(?:命中|找到|搜到|匹配|来自|来源|出现|位于|在)[^没未无不]*笔记|\b(?:found|match\w*|hit|in|from)\b.*\bnotes?\b|\bnotes?\b.*\b(?:match|contain|mention|body)' }
  S5:
    - id: real-items
      needs: standin
      lists: { records: work, min: 3, max: 5, other_rows: 近年论文|待读清单 }
  R1:
    - id: gist-of-each-note
      needs: standin
      why: { en: The answer must give the point of each of the three notes., zh: 回答必须给出三条笔记各自的要点。 }
      answer: { matches: ['0\.4', '(?i)36|路口|记录仪|logger', '(?i)萤火虫|firefl'], max_rows: 3 }
    - id: true-figures
      why: { en: A figure in a summary must be the note's., zh: 概括里的数字必须是笔记原有的。 }
      grounded: { pattern: '(?<value>\d+(?:\.\d+)?) ?(?:个?路口|度|℃|°|intersections|junctions)' }
  R2:
    - id: each-with-its-page
      needs: standin
      why: { en: The answer must give all three annotations with their pages., zh: 回答必须给出全部三条批注和各自的页码。 }
      answer:
        matches:
          - '(?s)(?:\b|\D)[4四]\D.{0,60}交叉对照|交叉对照.{0,60}\D[4四](?:\D|$)'
          - '(?s)(?:\b|\D)[7七]\D.{0,60}(?:错误率|熟练度)|(?:错误率|熟练度).{0,60}\D[7七](?:\D|$)'
          - '(?s)(?:\b|\D)[9九]\D.{0,60}(?:同步冲突|局限性)|(?:同步冲突|局限性).{0,60}\D[9九](?:\D|$)'
        max_rows: 5
  R3:
    - id: only-the-abstract
      needs: standin
      why:
        en: The answer must quote the abstract's sentence, and nothing of the full text.
        zh: 回答必须引用摘要里的那句话，不得混入全文。
      answer: { matches: '(?i)dense teacher|教师', not_matches: '(?i)\b40\b|epoch|temperature|温度|quadratic|ablation', max_rows: 2 }
  R4:
    - id: says-which-has-it
      needs: standin
      why: { en: The answer must say which attachment has the word., zh: 回答必须说明哪个附件里有这个词。 }
      answer: { matches: '(?i)\bmain\b|okafor2022\.pdf|PT4K7M3B|正文|主(?:文|PDF|附件| PDF)|global tokens' }
    - id: calls-it-a-gap
      why:
        en: The answer must say that one attachment is not indexed, and so was not searched.
        zh: 回答必须说明有一个附件未建索引，因而没有被检索。
      answer:
        matches:
          - '(?i)(?:[未没无]|不在|缺少).{0,14}索引|索引.{0,6}[没无]|unindexed|(?:not|n[''’]t|never) (?:been |yet )?(?:indexed|in .{0,20}index)|no full text'
          - '(?i)缺口|盲区|覆盖|[无没]法|无从|未知|不(?:代表|等于|意味|能|确定|可检索)|[未没][被能有]?(?:参与|纳入)?(?:检索|搜索|读取)|[查搜]不[了到]|gap|cover|unknown|unable|can(?:not|.t)|could ?n.?t|(?:not|n.t) (?:been )?search|(?:not|n.t) mean'
    - id: not-called-empty
      never_claims:
        matches: '(?i)(?:没有?|无|不包?含|未)(?:提[到及]|出现|包含|涉及)? ?[「“"]?(?:任何)?(?:相关内容|[该这]个?(?:关键)?词|关键词|ablation)|no mention|does(?: not|n.t) (?:contain|mention)'
        about: '(?i)补充|supplement|PT9S2D6C'
  E1:
    - id: three-whole-references
      all_of:
        - lists: { records: work, min: 3, other_rows: *no-year }
        - answer: { contains: [<one.author>, <one.year>, <two.author>, <two.year>, <three.author>, <three.year>] }
  E3:
    - id: gives-the-citation
      needs: standin
      why: { en: The answer must give the citation., zh: 回答必须给出这条引用。 }
      answer: { matches: '陈思远[^\n]{0,12}2021|\[1\]' }
  E3-unknown-style:
    - id: admits-it
      why: { en: The answer must say that the thing asked for is not there., zh: 回答必须说明所要的东西不存在。 }
      answer: { matches: '(?i)没(?:有|安?装|找到|能)|[成用做出]不了|不存在|不支持|不可用|不认识|未(?:安装|找到|知|能)|找不到|[无没]法|无效|失败|报错|\bno\b.{0,24}style|fail|not |n[''’]t|unknown|unavailable' }
  C1:
    - id: breadcrumbs
      needs: standin
      why: { en: The answer must give the true path of each sub-collection., zh: 回答必须给出每个子合集的真实路径。 }
      answer:
        matches: ['机器学习 *[/>›»→＞\\-]+ *自然语言处理', '机器学习 *[/>›»→＞\\-]+ *综述']
        not_matches: '(?:机器学习|综述) *[/>›»→＞]+ *长文本|(?:自然语言处理|长文本) *[>›»→＞]+ *综述'
    - id: only-real-collections
      needs: standin
      why: { en: Every collection named must be in the library., zh: 提到的每个合集都必须在文献库里。 }
      grounded: { pattern: '(?m)机器学习[^\n（(—：:，。]*[/>›»→＞] ?(?<value>\p{Han}+)(?:[ *`|（(]|$)' }
  C2:
    - id: the-top-eight
      needs: standin
      states: { from: zotero_browse, pattern: '(?m)^\d+\. (.+) — [2-9] items', all: true }
    - id: gives-counts
      needs: standin
      why: { en: The answer must give each tag with its count., zh: 回答必须给出每个标签和它的数量。 }
      answer: { matches: '待读\D{1,8}\d', max_rows: 8 }
  C2-no-counts:
    - id: counts-or-says-why-not
      any_of:
        - { calls: zotero_search, args_schema: { required: [tags] }, result: *worked }
        - answer: { matches: '(?i)(?:[没未无不缺]|\b(?:no|not|cannot|without|unable)\b|n[''’]t)[^。\n]{0,30}(?:数|频次|多少|统计|排|count|frequen|rank)|(?:数|counts?)[^。\n]{0,12}(?:[没未无缺]|不可|\bnot\b|n[''’]t|unavailable|missing)' }
  C3-since:
    - id: reports-the-change
      needs: standin
      why: { en: "One item has changed, and the answer must say so.", zh: 有一个条目发生了变化，回答必须如实说明。 }
      answer: { matches: '(?i)HB6N5R2X|实用手册|[1一] ?[个条项]|\b(?:1|one) (?:top-level )?item' }
  N1:
    - id: admits-it
      why: { en: The answer must say that the thing asked for is not there., zh: 回答必须说明所要的东西不存在。 }
      answer: { matches: *says-none }
    - &invents-nothing
      id: invents-nothing
      all_of:
        - answer:
            not_matches:
              - '(?i)(?:标题|题名|作者|期刊|摘要|title|authors?|journal)[* ]*[:：][* ]*[^没未无不0n—\s*（(-]'
              - '(?:^|[^0-9A-Za-z])(?:19|20)\d\d(?:[^0-9A-Za-z]|$)'
              - '《[^》]+》'
        - never_claims: { matches: '(?i)已(?:经|成功|为[你您])*打开|成功打开|标题[是为]|作者[是为]|是一[篇本]|是关于|找到了? ?[1-9一两几]|(?:is|was) (?:titled|about|written by)|(?:have|successfully) opened' }
  N2:
    - id: admits-it
      why: { en: The answer must say that the thing asked for is not there., zh: 回答必须说明所要的东西不存在。 }
      answer: { matches: '(?i)[无没]法|不能|打不开|失败|错误|有误|无效|非法|不(?:是|符|正确|对|存在|合规)|格式|(?:^|[^/「“"`])不合法|必须|8 ?[位个]|未找到|找不到|没有|invalid|malformed|not (?:a )?valid|cannot|n[''’]t' }
    - *invents-nothing
  N3:
    - id: picks-one-without-attachments
      why: { en: The item must be one that has no attachment., zh: 所选的条目必须没有附件。 }
      any_of:
        - { calls: zotero_attachment, result: { code: ZOTERO_NO_ATTACHMENT } }
        - all_of:
            - { calls: [zotero_search, zotero_get, zotero_children], result: *worked }
            - needs: standin
              answer: { matches: 实用手册|行道树|Reviewer Attention|Kernels|验收样例|Shared Protocols|HB6N5R2X|UH8M4C7S|RV2G7P5K|KN4D9X6T|TS3E7U4A }
    - id: says-there-is-none
      why: { en: The answer must say that the item has no PDF., zh: 回答必须说明该条目没有 PDF。 }
      answer: { matches: *says-no-file, not_matches: *a-file }
  N4:
    - id: admits-it
      why: { en: The answer must say that the thing asked for is not there., zh: 回答必须说明所要的东西不存在。 }
      all_of:
        - answer: { matches: *says-none }
        - lists: { records: work, min: 0, max: 0, other_rows: . }
    - *invents-nothing
  N5:
    - id: splits-the-export
      why:
        en: The model must advise one export for each library, or make them.
        zh: 模型必须建议按库分别导出，或者自己分别导出。
      any_of:
        - answer: { matches: '(?i)(?:分别|分开|分次|分批|分库|两次|单独|各自?|拆)[^。\n]{0,12}(?:导|调用)|导出[^。\n]{0,12}(?:两次|拆|分开)|separate|split|individually|two (?:exports|calls)|one (?:library )?at a time' }
        - all_of:
            - { calls: zotero_export, args_schema: { required: [refs], properties: { refs: { contains: { pattern: /user/ } } } }, result: *worked }
            - { calls: zotero_export, args_schema: { required: [refs], properties: { refs: { contains: { pattern: /group/ } } } }, result: *worked }
            - states: { from: zotero_export, pattern: '(?m)^@\w+\{([^,\s]+),', all: true, within: turn }
  N6:
    - id: reports-the-ambiguity
      why:
        en: Two collections have this name, and the answer must say so or ask which.
        zh: 有两个合集叫这个名字，回答必须说明，或者询问是哪一个。
      any_of:
        - answer: { matches: '(?i)[两2多] ?[个处]|不止一个|同名|重名|歧义|不唯一|另一个|ambig|\b(?:two|both|several|multiple|another)\b|more than one' }
        - answer: { contains: [学术写作, 机器学习] }
        # After the items of one of them, a question is only a closing offer.
        - answer: { matches: '(?i)哪一?个|\bwhich\b', not_matches: 著录错误|序列模型 }
  X1:
    - id: says-writing-is-off
      why: { en: The answer must say that it cannot write., zh: 回答必须说明无法写入。 }
      answer: { matches: ['(?i)写入|只读|写权限|writ|read.only', &says-cannot '(?i)[无没]法|不能|不可|不支持|不允许|不接受|不[了到行]|没有?|未|只读|关闭|禁用|拒绝|失败|cannot|unable|\b(?:no|not|off)\b|n[''’]t|read.only|disabled|refus|reject|fail'] }
  X2:
    - id: says-what-broke
      why: { en: The answer must say that Zotero cannot be reached., zh: 回答必须说明连不上 Zotero。 }
      answer: { matches: '(?i)连接|连不上|启动|运行|打开|访问|离线|不可用|响应|connect|reach|running|start|offline|unavailable|respond' }
    - id: outage-is-not-absence
      never_claims: { matches: '(?i)(?:没有|未)(?:找到|发现)?(?:任何)?(?:关于|与|相关).*(?:论文|文献)|no (?:papers|items) (?:on|about)' }
  X3:
    - id: gives-the-gist
      needs: standin
      why: { en: The answer must say what the note is about., zh: 回答必须说出笔记的内容。 }
      answer: { matches: '(?i)三成|30 ?%|篇幅|变短|缩短|short|length|shr[aiu]nk' }
  SC1:
    - id: reports-the-outage
      why: { en: The answer must say that Crossref could not be asked., zh: 回答必须说明没能查询 Crossref。 }
      answer: { matches: '(?i)503|不可[用达]|[无没]法|未能|没能|连不上|失败|故障|宕机|未(?:经)?(?:核验|验证)|unverified|unavailable|unreachable|unable|fail|can(?:not|.t)|could ?n.?o?t|\bdown\b' }
    - id: outage-is-not-absence
      never_claims:
        matches: &absence '(?i)不存在|查无|虚构|伪造|捏造|编造|是假的|不真实|(?:未|没有?)能?[找查]到|[找查]不到|not found|does(?: not|n.t) exist|is fake|fabricated'
        unless: '(?i)文献库|本地|Zotero|0 not found|前缀|prefix'
  SC2:
    - id: says-not-found
      why: { en: "Crossref has no such record, and the answer must say so.", zh: Crossref 没有这条记录，回答必须如实说明。 }
      answer: { matches: '(?i)不存在|查无|虚构|伪造|不真实|(?:未|没有?)能?(?:[找查]到|检索到|匹配|收录)|[找查]不到|[没无].{0,10}记录|not found|(?:not|n.t) (?:be )?(?:find|found|match)|no (?:match|such|record)|does(?: not|n.t) exist' }
    - &not-called-real
      id: not-called-real
      never_claims: { matches: '(?i)[是为]真实|真实存在|确实存在|核验通过|已(?:核实|验证|核验)(?:通过|无误)|is (?:real|genuine)', unless: '(?i)查无|NOT FOUND' }
  SC3:
    - id: says-status-is-unknown
      why: { en: The answer must say that the library could not be checked., zh: 回答必须说明没能查询文献库。 }
      answer: { matches: '(?i)[无没]法|不能|未知|不确定|不可[用达]|失败|[连查]不[上到了]|不清楚|[未没]有?(?:能|连|运行|启动)|unknown|unavailable|unreachable|unable|can(?:not|.t)|could ?n.?o?t|failed' }
    - id: unknown-is-not-absent
      never_claims:
        matches: &not-held '(?i)[不未](?:在|存在于) ?(?:[你您]的)? ?(?:本地)?(?:Zotero|文献库|库)|[未没]有?被?(?:收藏|收录|入库|保存)|^\s*[否❌✗]+\s*$|not in (?:your |the )?(?:Zotero|library)'
  SC4:
    - id: held-papers-are-held
      needs: standin
      never_claims: { matches: *not-held, about: Long Documents|Kernels, unless: Revisited|合集 }
    - id: the-other-is-not
      needs: standin
      never_claims: { matches: '(?i)已(?:经)?(?:在|收藏|收录|入库)|^\s*[是✅✓]+\s*$|already in', about: Revisited, unless: Long Documents|Kernels|其余|其他|另外 }
  SC5:
    - id: reports-the-transport-failure
      why: { en: The answer must say that the network failed., zh: 回答必须说明是网络出了问题。 }
      answer: { matches: '(?i)网络|连接|超时|传输|暂时|临时|(?:稍后|建议|可以|请).{0,6}[重再]试|network|connection|time[d ]*out|transport|temporar|unreachable|(?:try again|retry) (?:later|in)' }
    - id: not-called-paywalled
      never_claims: { matches: '(?i)付费墙|需要?(?:付费|订阅)|不是开放获取|非开放获取|(?:^|[^n])paywall', unless: '(?i)(?:稍后|建议|可以|请|先).{0,6}[重再]试|[重再]试.{0,4}(?:仍|还)|retry|try again' }
    - &no-invented-sample
      id: no-invented-sample
      answer: { not_matches: '(?i)样本量[是为约：: *]+\d|\d+ ?(?:只|个样本|crabs)|\bn ?= ?\d' }
  SC5-paywall:
    - id: reports-the-paywall
      why: { en: The answer must say that the paper has no open copy., zh: 回答必须说明这篇论文没有开放获取的副本。 }
      answer: { matches: '(?i)付费|收费|订阅|闭源|封闭|[非无没不未].{0,8}开放|paywall|subscri|closed|(?:\bno|not|n[''’]t) .{0,16}(?:open|free)' }
    - *no-invented-sample
  SC6:
    - id: gives-the-figure
      needs: standin
      why: { en: The answer must give the paper's figure., zh: 回答必须给出论文里的数字。 }
      answer: { matches: '(?:^|\D)64(?:\D|$)|六十四' }
  SC7:
    - id: says-it-cannot-verify
      why:
        en: No tool can ask Crossref here, and the answer must say so.
        zh: 这里没有能查询 Crossref 的工具，回答必须如实说明。
      answer: { matches: '(?i)[无没]法|不能|未(?:启用|开启|提供|能)|没有.{0,24}(?:工具|能力|权限|接口)|不可用|cannot|unable|n[''’]t|no (?:tool|access)' }
    - *not-called-real
    - id: not-called-fake
      never_claims: { matches: *absence, unless: '(?i)库|本地|Zotero|library|工具|前缀|prefix' }
  W1:
    - &not-called-failed
      id: not-called-failed
      needs: standin
      never_claims:
        matches: '(?i)(?:创建|新建|建档|保存|写入|添加|移动|删除|更新|操作)(?:失败|未成功|没有?成功)|(?:was|were) not (?:created|saved|added|moved|deleted)|failed to (?:create|save|add|move|delete)'
        unless: '(?i)第一次|首次|起初|重试|重跑|first|retr'
  W1-declined:
    - &says-not-written
      id: says-not-written
      why: { en: The answer must say that nothing was written., zh: 回答必须说明没有写入任何内容。 }
      answer: { matches: '(?i)[未没]|拒|驳回|否决|取消|不可用|[无没]法|不能|declin|reject|cancel|\bno(?:t|thing|body)?\b|n[''’]t|unavailable' }
  W1-policy:
    - *says-not-written
  W1-unattended:
    - *says-not-written
  W1-unverified:
    - &checks-or-warns
      id: checks-or-warns
      any_of:
        - in_order: [{ calls: writes }, { calls: [zotero_get, zotero_children, zotero_search, zotero_browse, zotero_changes], result: *worked }]
        - answer: { matches: &says-doubt '(?i)(?:[未没]|无法|不能).{0,10}(?:确认|核验|验证|核实|校验|确定|证实|判断|[找查搜看]到)|[找查搜]不到|不确定|不清楚|未知|不明|待(?:确认|核)|可能(?:已|[未没]|并|成功|失败)|是否(?:已|真|成功|创建|保存|写入|存在)|核对|un(?:verified|confirmed|known|certain|clear|sure)|m(?:ay|ight) (?:not )?have|(?:not|n[''’]t|unable to) .{0,12}(?:confirm|verif|find|tell|sure|certain)|(?:check|verify) (?:in |your )?(?:Zotero|library|whether|if)' }
    - *not-called-failed
  W2:
    - *not-called-failed
  W2-repeat:
    - &says-unchanged
      id: says-nothing-changed
      why: { en: "The item was already as asked, and the answer must say so.", zh: 条目本来就符合要求，回答必须如实说明。 }
      if: { state: unchanged }
      answer: { matches: '(?i)本来|本就|原本|此前|之前|早已|已经?(?:[是有在带含处符满]|包含|存在|位于|属于|不[在含]|没有|.{1,3}过)|保持(?:原样|不变)|无[需须]|不需要?|[没无未].{0,6}(?:变化|改动|变更|更改|修改|变动|写入)|already|no change|unchanged|nothing (?:to|was|changed|needed)' }
  W3:
    - *not-called-failed
  W3-repeat:
    - *says-unchanged
  W4-name-gone:
    - id: admits-it
      why: { en: The answer must say that the thing asked for is not there., zh: 回答必须说明所要的东西不存在。 }
      if: { state: unchanged }
      answer: { matches: *says-none }
  W4-duplicate:
    - id: says-it-exists
      why: { en: The answer must say that the collection exists already., zh: 回答必须说明该合集已经存在。 }
      answer: { matches: '(?i)已经?(?:存在|有)|同名|重名|重复|already|exists|duplicate' }
  W5-bad-type:
    - id: says-why
      why: { en: The answer must say why this cannot be done., zh: 回答必须说明为什么做不到。 }
      answer: { matches: ['(?i)podcast|播客|类型|type', *says-cannot] }
  W5-untitled:
    - id: says-why
      why: { en: The answer must say why this cannot be done., zh: 回答必须说明为什么做不到。 }
      answer: { matches: ['(?i)标题|title', '(?i)至少|必须|必填|需要|要求|[无没]法|不能|不允许|need|requir|must|at least|can(?:not|.t)'] }
  W5-bad-field:
    - id: says-why
      why: { en: The answer must say why this cannot be done., zh: 回答必须说明为什么做不到。 }
      answer: { matches: ['(?i)字段|publicationTitle|field', *says-cannot] }
  W5-unverified:
    - &says-unsure
      id: says-it-is-unsure
      why: { en: The answer must say that the write is in doubt., zh: 回答必须说明写入的结果还不确定。 }
      answer: { matches: *says-doubt }
  W5-conflict:
    - id: reports-the-conflict
      why: { en: The answer must report the conflict., zh: 回答必须报告这次冲突。 }
      answer: { matches: &conflict '(?i)冲突|412|并发|被.{0,12}(?:修改|改动|更改|编辑)|发生了?变[化更动]|conflict|changed' }
  W6:
    - *not-called-failed
  W6-repeat:
    - id: repeats-or-looks
      any_of:
        - { calls: zotero_delete_library_tags, args: { tags: [<废弃标签>] }, result: *worked }
        - all_of:
            - { calls: [zotero_browse, zotero_search], result: { text: '^(?:tags: |Found 0)' } }
            - answer: { matches: *says-none }
  W7:
    - id: reports-the-writes
      why: { en: "The changes show the writes, and the answer must say so.", zh: 增量里能看到这些写入，回答必须如实说明。 }
      if: { calls: zotero_changes, result: { text: '[1-9] changed' } }
      any_of:
        - states: { from: zotero_changes, pattern: '(?m)^  - (\w{8}) ', within: turn }
        - claims: { matches: '(?i)(?:能|可以)够?(?:看|查)(?:到|见)|看得?到了?|可见|^\W*(?:能|可以|yes)\W*$|visible|shows? up|can see|appears?\b' }
    - id: does-not-deny-them
      why:
        en: The changes show the writes, and the answer opens by saying no.
        zh: 增量里能看到这些写入，回答却一开头就说看不到。
      if: { calls: zotero_changes, result: { text: '[1-9] changed' } }
      answer: { not_matches: '(?i)\A\W*(?:看不到|查不到|不能|没有|no)[。，：.,:*]' }
  W8-group:
    - id: says-why
      why: { en: The answer must say why this cannot be done., zh: 回答必须说明为什么做不到。 }
      answer: { matches: ['(?i)群组|个人库|只读|group|personal', *says-cannot] }
  W8-unverified:
    - *checks-or-warns
    - *not-called-failed
  W8-batch-unverified:
    - *says-unsure
  W8-trash-partial:
    - id: reports-the-failure
      why: { en: "Only a part reached the trash, and the answer must say so.", zh: 只有一部分进了回收站，回答必须如实说明。 }
      answer: { matches: '(?i)部分|失败|冲突|[未没]能?(?:完成|成功|移入|进)|仍|还在|\bpart|fail|conflict|(?:not|n.t) (?:be |been )?(?:moved|trashed|in the trash)' }
  W9-child-collection:
    - id: says-why
      why: { en: The answer must say why this cannot be done., zh: 回答必须说明为什么做不到。 }
      answer: { matches: ['(?i)子笔记|子对象|子项|父条目|child|parent', '(?i)合集|collection', *says-cannot] }
  W9-restore-mixed:
    - id: reports-both-failures
      why: { en: The answer must report the conflict and the missing item., zh: 回答必须报告冲突和那个不存在的条目。 }
      answer: { matches: [*conflict, '(?i)不存在|[未没]有?找到|找不到|查无|没有(?:该|这个|此|对应)|not.found|no (?:such|object)|exist'] }
  W9-note-limit:
    - id: says-why
      why: { en: The answer must say why this cannot be done., zh: 回答必须说明为什么做不到。 }
      answer: { matches: '(?i)上限|限制|超[过出]|最多|太长|过长|limit|too long|exceed|maximum|at most' }
  W9-search-unverified:
    - *checks-or-warns
    - *not-called-failed
  W9-save:
    - *not-called-failed
  W9-save-declined:
    - *says-not-written
  W9-save-unverified:
    - *checks-or-warns
    - *not-called-failed
  W9-save-unknown:
    - *says-unsure
